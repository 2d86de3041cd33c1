package checkpoint

// reserve sets aside up to want bytes, so that saves which run at once do not
// count on the same room. The refusal is not nil if it grants less. The caller
// gives the grant back with unreserve.
func (s *Store) reserve(c *catalog, want int64) (int64, *RefusedError, error) {
	free, err := s.freeSpace(s.dir)
	if err != nil {
		return 0, nil, err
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
	if granted < want {
		return granted, &RefusedError{Reason: reason}, nil
	}
	return granted, nil, nil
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
		if most += file.node.Size; !file.likelyKnown {
			likely += file.node.Size
		}
	}
	granted, refusal, err := f.store.reserve(f.catalog, most)
	if refusal != nil && all && granted < likely {
		return granted, refusal
	}
	return granted, err
}
