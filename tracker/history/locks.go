package history

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	locksDir     = "locks"
	creationLock = "creation.lock"
)

// ErrInUse says that another Tickmark is at work on a job.
var ErrInUse = errors.New("another Tickmark is at work on this job")

func (s *Store) lockFile(id string) string {
	return filepath.Join(s.dir, locksDir, url.QueryEscape(id))
}

// Lock marks a job as being worked on by this process, until unlock is called or the process dies.
func (s *Store) Lock(id string) (unlock func(), err error) {
	// Locked holds the file for an instant, so one refusal does not prove that a job is in use.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	lock := flock.New(s.lockFile(id))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, ErrInUse
	} else if err != nil {
		return nil, explain(err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Locked reports whether a living process is working on a job.
func (s *Store) Locked(id string) bool {
	lock := flock.New(s.lockFile(id), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Close()
	return !free && err == nil
}
