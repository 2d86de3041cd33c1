package jobpage

import (
	"time"

	"tickmark/app/present"
	"tickmark/widgets"
)

// card shows the one thing that most wants the person's attention, if anything does.
type card struct {
	page      *Page
	notice    *widgets.Notice
	questions *widgets.Questions
}

func (c *card) build(p *Page) {
	*c = card{p, widgets.NewNotice(), widgets.NewQuestions()}
	c.notice.Text.OnLink = p.follow
}

func (c *card) draw(now time.Time, do present.JobActions) {
	p := c.page
	s, view := p.source(), p.Shown()
	visit := s.state.Get()
	if len(view.Asks) > 0 && present.HasQuestions(view.Asks[0]) && visit.problem == nil {
		c.questions.Set(present.QuestionsCard(view.Asks[0], do.Answer))
		p.View.SetCard(c.questions)
		return
	}
	notice, ok := p.Install.Card()
	switch {
	case ok && !view.Running():
	case visit.problem != nil:
		notice, ok = p.Install.Obstacle(s.obstacle()), true
	default:
		notice, ok = p.thread.Card(view, visit.declining, p.Install.Claude.Readiness(), now, do)
	}
	if ok {
		c.notice.Set(notice)
		p.View.SetCard(c.notice)
	} else {
		p.View.SetCard(nil)
	}
}

// FocusCard takes the keyboard to the card, which never takes it by itself, or else to the end of the thread.
func (p *Page) FocusCard() {
	switch p.View.Card() {
	case p.card.questions:
		p.card.questions.Focus()
	case p.card.notice:
		p.card.notice.Focus()
	default:
		p.View.Thread.FocusLast()
	}
}
