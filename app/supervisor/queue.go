package supervisor

import (
	"slices"
	"sync"

	"tickmark/app/job"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
)

// queue gives each folder to one job at a time, since receipts must not mix. It implements job.Folders.
type queue struct {
	history *history.Store

	mu     sync.Mutex
	places []*place
}

// place is a job's spot in the queue.
type place struct {
	folders paths.Folders
	// grant is nil once the turn has come.
	grant func()
}

func (q *queue) Enter(folders paths.Folders, granted func()) (atOnce bool, leave func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	p := &place{folders: folders}
	if blocked(q.places, folders) {
		p.grant = granted
	}
	q.places = append(q.places, p)
	return p.grant == nil, func() { q.leave(p) }
}

func (q *queue) leave(p *place) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.places = slices.DeleteFunc(q.places, func(other *place) bool { return other == p })
	for i, next := range q.places {
		if next.grant != nil && !blocked(q.places[:i], next.folders) {
			next.grant()
			next.grant = nil
		}
	}
}

// Borrow also looks for the jobs of other processes.
func (q *queue) Borrow(id string, folders paths.Folders) (leave func(), err error) {
	others, err := q.history.Unsettled()
	if err != nil {
		return nil, err
	}
	free, leave := q.Enter(folders, func() {})
	if !free || slices.ContainsFunc(others, func(other history.Summary) bool {
		if other.ID == id || !q.history.Locked(other.ID) {
			return false
		}
		theirs, err := q.history.Load(other.ID)
		return err != nil || theirs.Folders().Shares(folders)
	}) {
		leave()
		return nil, job.ErrFolderBusy
	}
	return leave, nil
}

func blocked(ahead []*place, folders paths.Folders) bool {
	return slices.ContainsFunc(ahead, func(p *place) bool { return p.folders.Shares(folders) })
}
