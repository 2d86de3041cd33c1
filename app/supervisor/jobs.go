package supervisor

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"tickmark/tracker"
	"tickmark/tracker/history"
)

// ErrRunning says that something cannot be done to a job while it is at work.
var ErrRunning = errors.New("the job is still at work")

func (s *Supervisor) newJob(id, title string) *Job {
	j := &Job{ID: id, sup: s, users: 1, gone: make(chan struct{})}
	j.mail.arrived = make(chan struct{}, 1)
	j.record.tracker, j.record.title = tracker.New(), title
	return j
}

// use returns a job that is loaded. If none is and fresh is given, that is started in its stead.
func (s *Supervisor) use(id string, fresh *Job) (*Job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return nil, ErrClosed
	}
	if j := s.loaded[id]; j != nil {
		j.users++
		return j, nil
	}
	if fresh != nil {
		s.loaded[id] = fresh
		s.working.Go(fresh.run)
	}
	return fresh, nil
}

// Start begins a new job. The caller must release it.
func (s *Supervisor) Start(folder string, options tracker.Options, message Message) (*Job, error) {
	if message.Empty() {
		return nil, ErrEmpty
	}
	folder, err := ResolveFolder(folder, s.config.Home)
	if err != nil {
		return nil, err
	}
	// This refuses before a job exists. The launch is planned again when the job has its turn.
	if _, err := s.planLaunch(folder, options); err != nil {
		return nil, err
	}
	j := s.newJob(strings.ToLower(rand.Text()[:10]), message.title())
	sent, err := j.accept(message)
	if err != nil {
		return nil, err
	}
	j.note(tracker.Placed{Folder: folder})
	j.note(options)
	j.enqueue(sent)
	if err = j.store(); err == nil {
		j.view.Store(&View{Job: j.record.tracker.View(), Title: j.record.title})
		j.mail.wake()
		_, err = s.use(j.ID, j)
	}
	if err != nil {
		j.record.disown()
		return nil, errors.Join(err, os.RemoveAll(j.attachments()))
	}
	return j, nil
}

// Job opens a job, given its id or "last". The caller must release it.
func (s *Supervisor) Job(id string) (*Job, error) {
	if j, err := s.use(id, nil); j != nil || err != nil {
		return j, err
	}
	summary, err := s.history.Job(id)
	if err != nil {
		return nil, err
	}
	fresh := s.newJob(summary.ID, summary.Title)
	if err := fresh.replay(); err != nil {
		return nil, err
	}
	if fresh.job().Running() {
		if err := fresh.recover(); err != nil {
			fresh.record.disown()
			if j, _ := s.use(summary.ID, nil); j != nil {
				return j, nil
			}
			return nil, err
		}
	}
	fresh.view.Store(&View{Job: fresh.record.tracker.View(), Title: summary.Title})
	fresh.mail.post(fresh.reconcile)
	j, err := s.use(summary.ID, fresh)
	if j != fresh {
		fresh.record.disown()
	}
	return j, err
}

// recover ends a job that an earlier run left running.
func (j *Job) recover() error {
	if err := j.own(); err != nil || !j.job().Running() {
		return err
	}
	for _, record := range tracker.Abandoned(j.job()) {
		j.record.add(record)
	}
	j.mail.post(j.file)
	return j.store()
}

func (j *Job) attachments() string { return filepath.Join(j.sup.config.Data, "attachments", j.ID) }

// Output returns what a call gave back, which only the history keeps.
func (j *Job) Output(call string) (string, error) {
	return findOutput(call, func(each func(tracker.Record)) error { return j.sup.history.Replay(j.ID, each) })
}

// Stored returns a job as `report` shows it, without opening it for work.
func (s *Supervisor) Stored(id string) (history.Summary, *tracker.Job, error) {
	summary, err := s.history.Job(id)
	if err != nil {
		return summary, nil, err
	}
	job, err := s.history.Load(summary.ID)
	return summary, job, err
}
