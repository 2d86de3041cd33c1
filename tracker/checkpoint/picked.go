package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tickmark/tracker/paths"
)

// pickedSuffix ends the name of an empty file, which says that a folder was saved for a job that has not begun.
const pickedSuffix = ".picked"

func (s *Store) pickedPath(name string) string {
	return filepath.Join(s.dir, foldersDir, name+pickedSuffix)
}

// Pick says that the folder is about to be saved, though no job may come of it.
func (f *Folder) Pick() {
	name := indexName(f.key)
	if _, err := os.Stat(f.store.indexPath(name)); errors.Is(err, fs.ErrNotExist) {
		_ = os.WriteFile(f.store.pickedPath(name), nil, 0o600) // Without it, the copies stay until room is needed.
	}
}

// DropPicked frees the copies of the folders that were only picked, but for those that are open and one to spare.
func (s *Store) DropPicked(ctx context.Context, spare paths.Folders) error {
	names, err := named(filepath.Join(s.dir, foldersDir), pickedSuffix)
	s.mu.Lock()
	for _, key := range append(slices.Collect(maps.Keys(s.folders)), keyOf(changeable(spare))) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == indexName(key) })
	}
	s.mu.Unlock()
	if len(names) == 0 {
		return err
	}
	for _, name := range names {
		err = errors.Join(err, removeFile(s.indexPath(name)))
	}
	if err = cmp.Or(err, s.sweep(ctx, false)); err != nil {
		return err
	}
	for _, name := range names {
		err = errors.Join(err, removeFile(s.pickedPath(name)))
	}
	return err
}
