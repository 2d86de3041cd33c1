package jobpage

import (
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/app/present"
)

// theDraft stands for the draft among the messages that are under way.
const theDraft = ""

func (v *visit) sendDraft() {
	v.draft.Write(v.page.View.Composer.Message.Text())
	m := v.draft.Message()
	v.deliver(theDraft, func(j *job.Job) error { return j.Send(m) }, v.sendDraft, func() {
		v.draft.Sent(m)
		v.showDraft()
	})
}

func (v *visit) showDraft() {
	if v.shown() && v.draft != nil {
		v.page.View.Composer.Message.SetText(v.draft.Message().Text)
	}
}

// send gives Claude a message that comes from a button.
func (v *visit) send(m message.Message) {
	v.deliver(m.Text, func(j *job.Job) error { return j.Send(m) }, func() { v.send(m) }, func() {})
}

// resume takes up a job that ended early.
func (v *visit) resume() {
	text := present.ResumeText()
	v.deliver(text, func(j *job.Job) error { return j.Continue(message.Message{Text: text}) }, v.resume, func() {})
}

// deliver ignores a button that is pressed again while its message is on its way.
func (v *visit) deliver(text string, send func(*job.Job) error, retry, sent func()) {
	if v.underway[text] {
		return
	}
	v.underway[text] = true
	v.page.Run(v.page.Jobs.With(v.id, send), func(err error) {
		delete(v.underway, text)
		v.page.refresh()
		if err != nil {
			v.state.Update(func(s *visitState) { s.problem, s.retry = err, v.whileShown(retry) })
			return
		}
		v.state.Update(func(s *visitState) { s.pinned = 0 })
		if v.place.Held = false; v.shown() {
			v.page.View.Thread.Follow()
		}
		sent()
	})
	v.dismiss()
}

func (v *visit) dismiss() { v.state.Update(func(s *visitState) { s.problem = nil }) }

func (v *visit) obstacle() present.Obstacle {
	s := v.state.Get()
	return present.Obstacle{Err: s.problem, Retry: s.retry, Dismiss: v.dismiss, Locate: func() { v.locate(s.retry) }}
}
