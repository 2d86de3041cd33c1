package present

import (
	"cmp"
	"strings"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// approvalCard is for a call or a plan. Declining is the ask for which the person is typing a reason.
func approvalCard(job *tracker.Job, declining string, do JobActions) show.Notice {
	ask := job.Asks[0]
	// An ask whose risk has grown, or that needs something more, comes back under its id, and must not inherit the keyboard.
	notice := show.Notice{Key: ask.ID + string(ask.Consequence.Risk) + string(ask.Consequence.Need), Tone: show.ToneAttention}
	if task := job.Task(ask.Owner); task != nil {
		notice.Text = smallPrint(words.T("For the task “%s”", Subject(task)))
	}
	allow := func(always bool) func() {
		return func() { do.Answer(tracker.Answered{ID: ask.ID, Allowed: true, Always: always}) }
	}
	decline := button(words.T("Don't allow…"), func() { do.Decline(ask.ID) })
	refuse, placeholder := words.T("Don't allow"), words.T("Tell Claude why, if you like")
	if ask.Type() == agent.AskPlan {
		notice.Title, notice.Markdown = words.T("Claude has a plan for you to approve"), ask.Text
		notice.Left, decline.Label = buttons(primary(words.T("Approve the plan"), allow(false))), words.T("Ask for changes…")
		refuse, placeholder = words.T("Ask for changes"), words.T("What should be different?")
	} else {
		notice.Left = buttons(button(describe(&notice, job, ask), allow(false)))
		notice.Left[0].Primary, decline.Primary = !ask.DefaultToNo, ask.DefaultToNo
		if ask.Consequence.Always != nil {
			notice.Left = append(notice.Left, button(words.T("Always in this folder"), allow(true)))
			notice.After = append(notice.After, smallPrint(words.T("“Always” covers %s.", always(ask.Consequence)))...)
		}
		if ask.Consequence.Need == tracker.NeedPython {
			decline = button(words.T("Not now"), func() { do.Answer(tracker.Answered{ID: ask.ID}) })
		} else if ask.Consequence.Need == tracker.NeedSites && ask.Call.ID == ask.ID {
			// A program is waiting, and takes no reasons.
			decline = button(refuse, func() { do.Answer(tracker.Answered{ID: ask.ID}) })
		}
	}
	notice.Right = buttons(decline)
	if more := len(job.Asks) - 1; more > 0 {
		notice.After = append(notice.After, smallPrint(words.N("%d more request is waiting.", "%d more requests are waiting.", more))...)
	}
	if declining == ask.ID {
		notice.Field = &show.NoticeField{Placeholder: placeholder}
		// The button that opened this is at the right, so a double click there refuses and never allows.
		notice.Left = buttons(button(words.T("Back"), func() { do.Decline("") }))
		notice.Right = buttons(show.NoticeAction{Label: refuse, Primary: true, Do: func(reason string) {
			do.Answer(tracker.Answered{ID: ask.ID, Reason: reason})
		}})
	}
	if !do.Own {
		notice.Left, notice.Right = nil, nil
		notice.After = append(notice.After, smallPrint(words.T("In a job of your own, Claude waits here for your answer."))...)
	}
	return notice
}

// describe fills in a call's card, and returns the label of the button that allows it.
func describe(notice *show.Notice, job *tracker.Job, ask tracker.Ask) (yes string) {
	call, c, warning := ask.Call, ask.Consequence, Risk(job, ask)
	var says string
	if call.Tool == agent.ToolShell && call.Text != "" {
		says = words.T("Claude says: “%s”", strings.Join(strings.Fields(call.Text), " "))
	}
	if c.Need == "" {
		notice.Title, notice.Details, notice.Code, yes = AskTitle(ask), ask.Text, cmp.Or(call.Command, call.Input, call.Text), words.T("Allow once")
		notice.Text = append(notice.Text, paragraphs(append(Acts(ask), says)...)...)
		if lines, ok := arguments(call); ok {
			notice.Text, notice.Code = append(notice.Text, paragraphs(lines...)...), ""
		}
	} else {
		need := needOf(job, ask)
		notice.Title, notice.Details, yes = need.title, cmp.Or(c.Failure, call.Command, call.Path), need.yes
		notice.Text = append(notice.Text, paragraphs(append(need.text, says)...)...)
	}
	if c.Risk.Graver(tracker.RiskBeyond) && (c.Need == "" || call.Tool == agent.ToolShell) {
		// It comes first, where no length of text can scroll it out of sight.
		notice.Text = append(paragraphs(warning), notice.Text...)
	} else if c.Need == "" {
		notice.After = smallPrint(warning)
	}
	return yes
}

// arguments gives each value that is passed to a tool a line of its own, or several that are set in.
func arguments(call agent.Call) (lines []string, ok bool) {
	all, ok := call.Arguments()
	for _, argument := range all {
		name := Plain(strings.ReplaceAll(strings.Join(argument.Names, " › "), "_", " "))
		lines = append(lines, name+": "+strings.ReplaceAll(show.Visible(argument.Value), "\n", "\n    "))
	}
	return lines, ok
}

func always(c tracker.Consequence) string {
	if len(c.Grants) < 2 {
		return Rule(*c.Always)
	}
	var rules []string
	for _, rule := range c.Grants {
		rules = append(rules, Rule(rule))
	}
	return Some(rules, 0)
}
