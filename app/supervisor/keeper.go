package supervisor

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// keeper holds a job's checkpoints open while they are in use.
type keeper struct {
	store    *checkpoint.Store
	id, path string
	journal  *checkpoint.Journal
	folder   *checkpoint.Folder
}

func (k *keeper) open() (err error) {
	if k.folder == nil {
		if k.folder, err = k.store.Folder(k.path); err != nil {
			return err
		}
	}
	if k.journal == nil {
		k.journal, err = k.store.Journal(k.id, k.path)
	}
	return err
}

func (k *keeper) close() {
	var err error
	if k.journal != nil {
		err = k.journal.Close()
	}
	if k.folder != nil {
		err = errors.Join(err, k.folder.Close())
	}
	if k.journal, k.folder = nil, nil; err != nil {
		logrus.WithField("job", k.id).Warn("could not write a folder's index, so its next save will be slower")
	}
}

// findings returns the job's steps, and whether a restore of its is left interrupted.
func (k *keeper) findings() (steps []checkpoint.Step, interrupted bool) {
	if k.journal != nil {
		steps = k.journal.Steps()
	}
	jobs, _ := k.store.Interrupted() // If that cannot be read, the next restore says so.
	return steps, slices.Contains(jobs, k.id)
}

func (k *keeper) plan(ctx context.Context, from int, target Target) (*checkpoint.Plan, error) {
	if _, err := realFolder(k.path); err != nil {
		return nil, err
	}
	if target.Reach == tracker.SomeFiles && len(target.Paths) == 0 {
		return &checkpoint.Plan{}, nil
	}
	if err := k.open(); err != nil {
		return nil, err
	}
	return k.journal.Preview(ctx, from, k.spell(target.Paths)...)
}

// spell adds the names on disk that paths stand for. The history keeps only UTF-8, with a replacement
// character for each byte that is not.
func (k *keeper) spell(paths []string) []string {
	damaged := map[string]bool{}
	for _, path := range paths {
		if strings.ContainsRune(path, utf8.RuneError) {
			damaged[path] = true
		}
	}
	if len(damaged) == 0 {
		return paths
	}
	paths = slices.Clone(paths)
	for _, step := range k.journal.Steps() {
		for _, change := range step.Changes {
			for _, name := range []string{change.Path, change.From} {
				for ; !utf8.ValidString(name); name = tracker.Parent(name) {
					if damaged[string([]rune(name))] {
						paths = append(paths, name)
					}
				}
			}
		}
	}
	return paths
}
