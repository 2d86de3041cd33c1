package app

import (
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// drawCard shows the one thing that most wants the person's attention, if anything does.
func (p *jobPage) drawCard(now time.Time) {
	job := p.shown.view.Job
	if len(job.Asks) > 0 && job.Asks[0].Call.Tool == agent.ToolQuestion && p.shown.problem == nil {
		p.questions.Set(p.questionsCard(job.Asks[0]))
		p.pane.SetCard(p.questions)
	} else if notice, ok := p.card(now); ok {
		p.notice.Set(notice)
		p.pane.SetCard(p.notice)
	} else {
		p.pane.SetCard(nil)
	}
}

// focusCard takes the keyboard to the card, which never takes it by itself.
func (p *jobPage) focusCard() {
	if asks := p.shown.view.Asks; len(asks) > 0 && asks[0].Call.Tool == agent.ToolQuestion {
		p.questions.Focus()
	} else {
		p.notice.Focus()
	}
}

func (p *jobPage) card(now time.Time) (widgets.NoticeValue, bool) {
	a, s := p.app, p.shown
	job := s.view.Job
	if notice, ok := a.setup.card(a); ok && !job.Running() {
		return notice, true
	}
	switch {
	case s.problem != nil:
		return a.obstacleCard(s.problem, obstacle{
			retry: s.retry, dismiss: func() { s.problem = nil; a.draw() },
			locate: func() { p.locateFolder(s.retry) }, locateLabel: words.T("Locate the folder…"),
		}), true
	case len(job.Asks) > 0:
		return p.approvalCard(job, job.Asks[0]), true
	case job.Hold == tracker.HeldByPause:
		return widgets.NoticeValue{
			Key: "paused", Tone: look.ToneAttention, Title: words.T("Paused"),
			Text: paragraphs(words.T("Claude changes nothing more until you continue.")),
			Left: buttons(primary(words.T("Continue"), func() { s.job.Pause(false) })),
		}, true
	case s.view.Restoring:
		return widgets.NoticeValue{Key: "restoring", Tone: look.ToneAccent, Title: words.T("Putting files back…")}, true
	case job.Restoring != nil && !job.Running():
		return widgets.NoticeValue{
			Key: "interrupted", Tone: look.ToneAttention, Title: words.T("Going back was interrupted"),
			Text: paragraphs(words.T("Some files may have been put back and others not. None is lost or half-written.")),
			Left: buttons(primary(words.T("Finish going back"), func() { p.mend(true) }), button(words.T("Leave things as they were"), func() { p.mend(false) })),
		}, true
	case !job.Running():
		return p.endingCard(job, now), true
	case job.Replied && len(job.Work) > 0 && job.Closing != "":
		p.body.SetText(job.Closing)
		return widgets.NoticeValue{Key: "replied", Title: words.T("Work goes on in the background"), Body: p.body}, true
	}
	return widgets.NoticeValue{}, false
}
