package app

import (
	"cmp"
	"strings"

	"tickmark/agent"
	"tickmark/app/phrase"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// answer sends the person's answer. In the sample, the recording gives its own.
func (p *jobPage) answer(answer tracker.Answered) {
	if p.shown.declining = ""; p.shown.job != nil {
		p.shown.job.Answer(answer)
	}
}

func (p *jobPage) approvalCard(job *tracker.Job, ask tracker.Ask) widgets.NoticeValue {
	// An ask whose risk has grown comes back under its id, and must not inherit the keyboard.
	notice := widgets.NoticeValue{Key: ask.ID + string(ask.Consequence.Risk), Tone: look.ToneAttention}
	if task := job.Task(ask.Owner); task != nil {
		notice.Text = smallPrint(words.T("For the task “%s”", phrase.Subject(task)))
	}
	allow := func(always bool) func() {
		return func() { p.answer(tracker.Answered{ID: ask.ID, Allowed: true, Always: always}) }
	}
	decline := button(words.T("Don't allow…"), func() { p.decline(ask.ID) })
	if ask.Call.Tool == agent.ToolPlan {
		p.body.SetText(ask.Text)
		notice.Title, notice.Body = words.T("Claude has a plan for you to approve"), p.body
		notice.Left, decline.Label = buttons(primary(words.T("Approve the plan"), allow(false))), words.T("Ask for changes…")
	} else {
		describe(&notice, job, ask)
		notice.Left = buttons(button(words.T("Allow once"), allow(false)))
		notice.Left[0].Primary, decline.Primary = !ask.DefaultToNo, ask.DefaultToNo
		if rule := ask.Consequence.Always; rule != nil {
			notice.Left = append(notice.Left, button(words.T("Always in this folder"), allow(true)))
			notice.After = append(notice.After, smallPrint(words.T("“Always” covers %s.", phrase.Rule(*rule)))...)
		}
	}
	notice.Right = buttons(decline)
	if more := len(job.Asks) - 1; more > 0 {
		notice.After = append(notice.After, smallPrint(words.N("%d more request is waiting.", "%d more requests are waiting.", more))...)
	}
	if p.shown.declining == ask.ID {
		p.askForReason(&notice, ask)
	}
	if p.shown.job == nil {
		notice.Left, notice.Right = nil, nil
		notice.After = append(notice.After, smallPrint(words.T("In a job of your own, Claude waits here for your answer."))...)
	}
	return notice
}

func describe(notice *widgets.NoticeValue, job *tracker.Job, ask tracker.Ask) {
	call := ask.Call
	notice.Title, notice.Details = phrase.AskTitle(ask), ask.Text
	notice.Text = append(notice.Text, paragraphs(phrase.Acts(ask)...)...)
	if call.Tool == agent.ToolShell && call.Text != "" {
		notice.Text = append(notice.Text, paragraphs(words.T("Claude says: “%s”", strings.Join(strings.Fields(call.Text), " ")))...)
	}
	notice.Code = cmp.Or(call.Command, call.Input, call.Text)
	warning := phrase.Risk(job, ask.Consequence)
	if risk := ask.Consequence.Risk; risk == tracker.Undoable || risk == tracker.RiskBeyond {
		notice.After = smallPrint(warning)
	} else {
		// It comes first, where no length of text can scroll it out of sight.
		notice.Text = append(paragraphs(warning), notice.Text...)
	}
}

func (p *jobPage) decline(id string) {
	p.shown.declining = id
	p.app.draw()
	p.notice.Focus()
}

func (p *jobPage) askForReason(notice *widgets.NoticeValue, ask tracker.Ask) {
	refuse := func(reason string) { p.answer(tracker.Answered{ID: ask.ID, Reason: reason}) }
	label, placeholder := words.T("Don't allow"), words.T("Tell Claude why, if you like")
	if ask.Call.Tool == agent.ToolPlan {
		label, placeholder = words.T("Ask for changes"), words.T("What should be different?")
	}
	notice.Field = &widgets.NoticeField{Placeholder: placeholder}
	// The button that opened this is at the right, so a double click there refuses and never allows.
	notice.Left = buttons(button(words.T("Back"), func() { p.decline("") }))
	notice.Right = buttons(widgets.NoticeAction{Label: label, Primary: true, Do: refuse})
}

func (p *jobPage) questionsCard(ask tracker.Ask) widgets.QuestionsValue {
	value := widgets.QuestionsValue{
		Key: ask.ID, Title: words.T("Claude has a question"),
		OnSkip: func() { p.answer(tracker.Answered{ID: ask.ID}) },
		OnSend: func(given []widgets.Answer) {
			answers := make([]string, len(given))
			for i, answer := range given {
				var parts []string
				for _, chosen := range answer.Chosen {
					parts = append(parts, ask.Questions[i].Options[chosen].Label)
				}
				if text := strings.TrimSpace(answer.Text); text != "" {
					parts = append(parts, text)
				}
				answers[i] = strings.Join(parts, ", ")
			}
			p.answer(tracker.Answered{ID: ask.ID, Allowed: true, Answers: answers})
		},
	}
	if len(ask.Questions) > 1 {
		value.Title = words.T("Claude has %d questions", len(ask.Questions))
	}
	for _, q := range ask.Questions {
		question := widgets.Question{Text: q.Text, Multiple: q.Multiple}
		for _, option := range q.Options {
			question.Options = append(question.Options, widgets.Option{Label: option.Label, Description: option.Description})
		}
		value.Questions = append(value.Questions, question)
	}
	return value
}
