// Package instance keeps to one running app for each data folder. The first
// launch holds a lock and listens; a later one hands over its arguments.
//
// The lock alone says whether the app runs, and the system frees it when the
// process dies. So nothing that a killed app leaves behind can block the next.
package instance

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/sirupsen/logrus"
)

// Launch is what a launch was asked to do. Its paths must be absolute, since the
// two processes do not share a working folder.
type Launch struct {
	Claude, Prompt, Folder string
	// Changed is the id of a job that another process has changed. Such a launch asks for nothing else.
	Changed string
}

var (
	// ErrHandedOver means that the running app took the launch, and this
	// process should exit.
	ErrHandedOver = errors.New("handed over to the running Tickmark")
	// ErrNoAnswer means that the app runs but did not take the launch in time.
	ErrNoAnswer = errors.New("another Tickmark is running but does not answer")
)

const (
	folderName    = "instance"
	patience      = 20 * time.Second
	retryInterval = 20 * time.Millisecond
)

// Instance is the claim of the one running app.
type Instance struct {
	dir      string
	lock     *flock.Flock
	listener net.Listener
	launches chan Launch
	closing  chan struct{}
	serving  sync.WaitGroup
	close    sync.Once
}

// Claim makes this process the running app for dataDir, or else hands launch to
// the one that is and returns ErrHandedOver. It waits out an app that is still
// starting or is shutting down.
func Claim(dataDir string, launch Launch) (*Instance, error) {
	return claim(dataDir, launch, time.Now().Add(patience))
}

// Tell lets the running app, if there is one, know that a job has changed.
func Tell(dataDir, job string) {
	_ = handOver(filepath.Join(dataDir, folderName), Launch{Changed: job}, time.Now().Add(2*time.Second))
}

func claim(dataDir string, launch Launch, deadline time.Time) (*Instance, error) {
	dir := filepath.Join(dataDir, folderName)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("prepare the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	for {
		first, err := lock.TryLock()
		switch {
		case err != nil:
			return nil, fmt.Errorf("lock the data folder: %w", err)
		case first:
			return start(dir, lock), nil
		case handOver(dir, launch, deadline) == nil:
			return nil, ErrHandedOver
		case time.Now().After(deadline):
			return nil, ErrNoAnswer
		}
		time.Sleep(retryInterval)
	}
}

func start(dir string, lock *flock.Flock) *Instance {
	in := &Instance{dir: dir, lock: lock, launches: make(chan Launch), closing: make(chan struct{})}
	listener, err := listen(dir)
	if err != nil {
		// The app is of more use without hand-overs than not started.
		logrus.WithError(err).Warn("Later launches cannot reach this one")
		return in
	}
	in.listener = listener
	in.serving.Go(in.accept)
	return in
}

// Launches delivers later launches, and is closed by Close. A launch counts as
// taken only once it is received here. So stop receiving when shutdown begins:
// a launch made then will wait, and become the next running app.
func (in *Instance) Launches() <-chan Launch { return in.launches }

// Close gives up the claim. Call it after the last write to the data folder.
func (in *Instance) Close() error {
	in.close.Do(func() {
		close(in.closing)
		if in.listener != nil {
			_ = in.listener.Close()
		}
		in.serving.Wait()
		close(in.launches)
		removeSocket(in.dir)
	})
	return in.lock.Unlock()
}
