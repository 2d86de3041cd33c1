package checkpoint

// reserve sets aside up to want bytes, so that saves which run at once do not
// count on the same room. It also says what bounds that room. The caller
// gives the grant back with unreserve.
func (s *Store) reserve(c *catalog, want int64) (int64, Refusal, error) {
	free, err := s.freeSpace(s.dir)
	if err != nil {
		return 0, 0, err
	}
	room, reason := free-s.limits.KeepFree, NoSpace
	if belowCap := s.limits.DiskCap - c.size(); belowCap < room {
		room, reason = belowCap, CapReached
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	room -= s.reserved
	granted := max(0, min(want, room))
	s.reserved += granted
	return granted, reason, nil
}

func (s *Store) unreserve(granted int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reserved -= granted
}

// makeRoom reserves space for the files. If all must fit and do not, it refuses.
func (f *folderState) makeRoom(files []unread, all bool) (int64, error) {
	var most, likely int64
	for _, file := range files {
		if most += file.node.Size; !file.likelyKnown && (!f.clones || file.node.Size < cloneFrom) {
			likely += file.node.Size
		}
	}
	granted, bound, err := f.store.reserve(f.catalog, most)
	if err == nil && all && granted < likely {
		return granted, &RefusedError{Reason: bound}
	}
	return granted, err
}
