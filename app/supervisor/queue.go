package supervisor

import (
	"slices"
	"sync"
)

// queue gives each folder to one job at a time, since receipts must not mix.
type queue struct {
	mu     sync.Mutex
	places []*place
}

// place is a job's spot in the queue.
type place struct {
	folder  string
	granted bool
	wake    func()
}

// enter joins the queue. If the turn does not come at once, wake is called when it does.
func (q *queue) enter(folder string, wake func()) *place {
	q.mu.Lock()
	defer q.mu.Unlock()
	p := &place{folder: folder, wake: wake, granted: !blocked(q.places, folder)}
	q.places = append(q.places, p)
	return p
}

func (q *queue) leave(p *place) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.places = slices.DeleteFunc(q.places, func(other *place) bool { return other == p })
	for i, next := range q.places {
		if !next.granted && !blocked(q.places[:i], next.folder) {
			next.granted = true
			next.wake()
		}
	}
}

func (q *queue) granted(p *place) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return p != nil && p.granted
}

func blocked(ahead []*place, folder string) bool {
	return slices.ContainsFunc(ahead, func(p *place) bool { return overlap(p.folder, folder) })
}
