package app

import (
	"tickmark/app/supervisor"
	"tickmark/widgets/words"
)

func (p *jobPage) sendDraft() {
	s := p.shown
	if s.draft.sending {
		return
	}
	s.draft.message.Text = p.pane.Composer.Message.Text()
	message := s.draft.message
	s.draft.sending = true
	p.deliver(func(job *supervisor.Job) error { return job.Send(message) }, p.sendDraft, func(sent bool) {
		if s.draft.sending = false; !sent {
			return
		}
		if s.draft.sent(message); p.shown != nil && p.shown.visit == s.visit {
			p.pane.Composer.Message.SetText(s.draft.message.Text)
		}
	})
}

// send gives Claude a message that comes from a button.
func (p *jobPage) send(message supervisor.Message) {
	p.deliverOnce(message.Text, func(job *supervisor.Job) error { return job.Send(message) }, func() { p.send(message) })
}

// resume takes up a job that ended early.
func (p *jobPage) resume() {
	text := words.T("Continue where you left off.")
	p.deliverOnce(text, func(job *supervisor.Job) error { return job.Continue(text) }, p.resume)
}

// deliverOnce ignores a button that is pressed again while its message is on its way.
func (p *jobPage) deliverOnce(text string, send func(*supervisor.Job) error, retry func()) {
	if visit := p.shown.visit; visit.underway != text {
		visit.underway = text
		p.deliver(send, retry, func(bool) {
			visit.underway = ""
			p.refresh()
		})
	}
}

func (p *jobPage) deliver(send func(*supervisor.Job) error, retry func(), then func(sent bool)) {
	visit, id := p.shown.visit, p.shown.job.ID
	visit.problem, visit.retry = nil, p.whileShown(retry)
	fetch(p.app, noResult(p.app.withJob(id, send)), func(_ struct{}, err error) {
		if visit.problem = err; err == nil {
			visit.pinned = false
		}
		then(err == nil)
	})
}
