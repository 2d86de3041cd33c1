package checkpoint

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
)

// LastCopies returns the files that the job or an undo deleted or overwrote, whose content is now only in
// the store, and which the job was not seen to make. If the folder cannot be found or read, that is all
// of them.
func (s *Store) LastCopies(ctx context.Context, job string) ([]string, error) {
	l, err := s.readLedger(job)
	if err != nil {
		return nil, err
	}
	c := s.objects()
	if err := c.refresh(); err != nil {
		return nil, err
	}
	return (&inventory{store: s, catalog: c}).lastCopies(ctx, l.records)
}

// inventory finds out which content is still in the person's folders.
type inventory struct {
	store   *Store
	catalog *catalog
	folders map[string]*holdings
}

type holdings struct {
	content map[Hash]bool
	unread  map[int64][]string // The files not yet hashed, by size.
}

func (c *inventory) lastCopies(ctx context.Context, records []record) ([]string, error) {
	folder := summarize(records).folder
	made, names := claudes{}, map[string]bool{}
	for _, r := range records {
		for _, d := range r.deltas {
			v := d.before
			if _, proved := made[v.writing()]; d.author.answerable() && !proved && worthNaming(d.path, v) && c.catalog.has(v.Content) && !c.inFolder(ctx, folder, v) {
				names[d.path] = true
			}
		}
		made.follow(r.deltas)
	}
	return slices.Sorted(maps.Keys(names)), ctx.Err()
}

// inFolder reads only the files that have the right size and are not in the index.
func (c *inventory) inFolder(ctx context.Context, folder string, v *Version) bool {
	h := c.folders[folder]
	if h == nil {
		if h = c.survey(ctx, folder); c.folders == nil {
			c.folders = map[string]*holdings{}
		}
		c.folders[folder] = h
	}
	z := compressors.Get().(*compressor)
	defer compressors.Put(z)
	for !h.content[v.Content] && len(h.unread[v.Size]) > 0 {
		path := h.unread[v.Size][0]
		h.unread[v.Size] = h.unread[v.Size][1:]
		if f, err := openFile(placeOf(folder).Abs(path)); err == nil {
			sum, _, err := digest(ctx, f, z, func([]byte) error { return nil })
			if errors.Join(err, f.Close()) == nil {
				h.content[sum] = true
			}
		}
	}
	return h.content[v.Content]
}

func (c *inventory) survey(ctx context.Context, folder string) *holdings {
	h := &holdings{content: map[Hash]bool{}, unread: map[int64][]string{}}
	limits := c.store.limits
	limits.Files, limits.FolderSize = 2*limits.Files, math.MaxInt64
	s := newScanner(ctx, placeOf(folder), limits, c.catalog, nil)
	defer s.stop(nil)
	root, err := s.all(c.store.loadIndex(c.catalog, folder))
	if err != nil {
		return h
	}
	root.walk("", func(path string, n *node) {
		switch {
		case !n.stored():
		case n.Content == Hash{} || n.Unsaved == unhashed:
			h.unread[n.Size] = append(h.unread[n.Size], path)
		default:
			h.content[n.Content] = true
		}
	})
	return h
}
