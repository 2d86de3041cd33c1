package prefs

import (
	"sync"

	"github.com/sirupsen/logrus"
)

// writer stores small things beside the UI thread. Of several waiting writes of one thing, only the last
// is made. Those of different things are made in any order.
type writer struct {
	mu      sync.Mutex
	waiting map[string]func() error
	// drained is set while there is something to store, and closed once there is not.
	drained chan struct{}
}

func (w *writer) save(thing string, write func() error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.waiting == nil {
		w.waiting = map[string]func() error{}
	}
	w.waiting[thing] = write
	if w.drained == nil {
		w.drained = make(chan struct{})
		go w.drain()
	}
}

func (w *writer) drain() {
	for writes := w.take(); len(writes) > 0; writes = w.take() {
		for _, write := range writes {
			if err := write(); err != nil {
				logrus.WithError(err).Warn("could not store a draft or a setting")
			}
		}
	}
}

// take returns the waiting writes. If there are none, the draining is over.
func (w *writer) take() (writes map[string]func() error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if writes, w.waiting = w.waiting, nil; len(writes) == 0 {
		close(w.drained)
		w.drained = nil
	}
	return writes
}

// finish waits until all is stored, so that a read gives what was last typed.
func (w *writer) finish() {
	w.mu.Lock()
	drained := w.drained
	w.mu.Unlock()
	if drained != nil {
		<-drained
	}
}
