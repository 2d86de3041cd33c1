package supervisor

import (
	"slices"

	"github.com/google/uuid"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
)

// Send gives Claude a message, whether the job is at work or has ended.
func (j *Job) Send(message Message) error {
	if message.Empty() {
		return ErrEmpty
	}
	if err := j.checkLaunch(); err != nil {
		return err
	}
	sent, err := j.accept(message)
	if err != nil {
		return err
	}
	return j.send(sent)
}

// Continue takes up a job that ended early. It sends again what Claude never took, or else text.
func (j *Job) Continue(text string) error {
	if err := j.checkLaunch(); err != nil {
		return err
	}
	var again []tracker.Sent
	for entry := range j.View().Entries.All() {
		if entry.Kind == tracker.FromPerson && entry.State == tracker.CutShort {
			// The same message may have failed more than once.
			again = slices.DeleteFunc(again, func(sent tracker.Sent) bool { return sent.Text == entry.Text })
			again = append(again, *entry.Sent)
		} else if entry.Kind == tracker.FromPerson && entry.Sent.ID != "" {
			again = nil
		}
	}
	if again == nil {
		if (Message{Text: text}).Empty() {
			return ErrEmpty
		}
		again = []tracker.Sent{{Text: text}}
	}
	for i := range again {
		again[i].ID = uuid.NewString()
	}
	return j.send(again...)
}

func (j *Job) checkLaunch() error {
	if view := j.View(); !view.Running() || view.Stopping {
		_, err := j.sup.planLaunch(view.Folder, view.Options)
		return err
	}
	return nil
}

func (j *Job) send(messages ...tracker.Sent) error {
	return j.call(func(done func(error)) {
		j.held = append(j.held, func() { done(j.take(messages)) })
	})
}

// admit lets in the messages that are held, unless the job is winding down or going back.
func (j *Job) admit() {
	for len(j.held) > 0 && !j.job().Stopping && !j.stretch.exited && !j.restoring && len(j.afterStop) == 0 {
		next := j.held[0]
		j.held = j.held[1:]
		j.mail.wake()
		next()
	}
}

func (j *Job) take(messages []tracker.Sent) error {
	switch {
	case j.sup.ctx.Err() != nil:
		return ErrClosed
	case j.record.deleted:
		return history.ErrNoJob
	}
	j.reconcile()
	if err := j.own(); err != nil {
		return err
	}
	if j.job().Restoring != nil {
		return checkpoint.ErrInterrupted
	}
	for _, sent := range messages {
		j.enqueue(sent)
	}
	return j.store()
}

func (j *Job) enqueue(sent tracker.Sent) {
	if job := j.job(); !job.Running() {
		fault := job.Ending.Fault
		j.stretch = stretch{fresh: fault == agent.FaultForgotten || fault == agent.FaultTooLong}
	}
	j.note(sent)
	j.stretch.outbox = append(j.stretch.outbox, sent)
}
