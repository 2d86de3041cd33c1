package app

import (
	"sync"

	"github.com/sirupsen/logrus"
)

// saver stores small things beside the UI thread, in order. Of several waiting writes of one thing,
// only the last is made.
type saver struct {
	mu      sync.Mutex
	waiting map[string]func() error
	busy    bool
	done    sync.WaitGroup
}

func (s *saver) save(thing string, write func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting == nil {
		s.waiting = map[string]func() error{}
	}
	s.waiting[thing] = write
	if !s.busy {
		s.busy = true
		s.done.Go(s.drain)
	}
}

func (s *saver) drain() {
	for {
		s.mu.Lock()
		writes := s.waiting
		s.waiting, s.busy = nil, len(writes) > 0
		s.mu.Unlock()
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

func (s *saver) finish() { s.done.Wait() }
