package job

import (
	"errors"
	"slices"
	"uuid"

	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// Send gives Claude a message, whether the job is at work or has ended.
func (j *Job) Send(m message.Message) error {
	if m.Empty() {
		return message.ErrEmpty
	}
	if err := j.checkLaunch(); err != nil {
		return err
	}
	sent, err := m.Accept(j.attachments())
	if err != nil {
		return err
	}
	if err = j.send(sent); err != nil && !errors.Is(err, errNotStored) {
		message.Discard(sent)
	}
	return err
}

// Continue takes up a job that ended early. It sends again what Claude never took, or else a message's text.
func (j *Job) Continue(m message.Message) error {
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
		if m.Empty() {
			return message.ErrEmpty
		}
		again = []tracker.Sent{{Text: m.Text}}
	}
	for i := range again {
		again[i].ID, again[i].Unattended = uuid.NewV4().String(), m.Unattended
	}
	return j.send(again...)
}

// checkLaunch refuses a message for which no process could be started, before it is put on record.
func (j *Job) checkLaunch() (err error) {
	select {
	case <-j.done:
		return ErrClosed
	default:
	}
	if view := j.View(); !view.Running() || view.Stopping {
		_, err = j.config.Claude.Plan(view.Folders(), view.Options)
	}
	return err
}

func (j *Job) send(messages ...tracker.Sent) error {
	j.turn.Lock()
	defer j.turn.Unlock()
	post := func() error { return j.await(func(r reply) command { return send{messages, r} }) }
	for {
		if err := post(); !errors.Is(err, errEnded) {
			return err
		}
		err := j.holding(toCatchUp, func() error {
			if j.View().Restoring != nil {
				return checkpoint.ErrInterrupted
			}
			return post()
		})
		// Claude may have taken the job up again by itself meanwhile.
		if !errors.Is(err, ErrRunning) {
			return err
		}
	}
}
