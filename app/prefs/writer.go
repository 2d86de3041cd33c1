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
	busy    bool
	done    sync.WaitGroup
}

func (w *writer) save(thing string, write func() error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.waiting == nil {
		w.waiting = map[string]func() error{}
	}
	w.waiting[thing] = write
	if !w.busy {
		w.busy = true
		w.done.Go(w.drain)
	}
}

func (w *writer) drain() {
	for {
		w.mu.Lock()
		writes := w.waiting
		w.waiting, w.busy = nil, len(writes) > 0
		w.mu.Unlock()
		if len(writes) == 0 {
			return
		}
		for _, write := range writes {
			if err := write(); err != nil {
				logrus.WithError(err).Warn("could not store a draft or a setting")
			}
		}
	}
}

func (w *writer) finish() { w.done.Wait() }
