package present

import (
	"cmp"
	"slices"
	"strings"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// HasQuestions reports whether an ask is shown as a QuestionsCard.
func HasQuestions(ask tracker.Ask) bool {
	return ask.Type() == agent.AskQuestions || ask.Type() == agent.AskForm && ask.Link == ""
}

// QuestionsCard is the card for Claude's questions, or for a connector's form.
func QuestionsCard(ask tracker.Ask, reply func(tracker.Answered)) show.Questions {
	value := show.Questions{
		Key: ask.ID, Title: words.T("Claude has a question"), Send: words.T("Send answers"), Skip: words.T("Skip"),
		OnSkip: func() { reply(tracker.Answered{ID: ask.ID}) },
	}
	question, separator := claudesQuestion, ", "
	if ask.Type() == agent.AskForm {
		question, separator, value.Skip = formField, "\n", words.T("Decline")
		value.Title = words.T("The connector “%s” asks for something", Plain(ask.Connector))
		value.Text = words.Sentences(ask.Text, words.T("(What you send goes to it, and cannot be recalled. Never give a password here.)"))
	} else if len(ask.Questions) > 1 {
		value.Title = words.T("Claude has %d questions", len(ask.Questions))
	}
	for _, q := range ask.Questions {
		shown := question(q)
		shown.Text, shown.Multiple = q.Text, q.Multiple
		for i, option := range optionsOf(q) {
			if shown.Options = append(shown.Options, show.Option{Label: option.Label, Description: option.Description}); option.Value != "" &&
				slices.Contains(strings.Split(q.Field.Default, "\n"), option.Value) {
				shown.Default.Chosen = append(shown.Default.Chosen, i)
			}
		}
		value.Questions = append(value.Questions, shown)
	}
	value.OnSend = func(given []show.Answer) {
		answers := make([]string, len(given))
		for i, answer := range given {
			var parts []string
			for _, chosen := range answer.Chosen {
				option := optionsOf(ask.Questions[i])[chosen]
				parts = append(parts, cmp.Or(option.Value, option.Label))
			}
			if text := strings.TrimSpace(answer.Text); text != "" {
				parts = append(parts, text)
			}
			answers[i] = strings.Join(parts, separator)
		}
		reply(tracker.Answered{ID: ask.ID, Allowed: true, Answers: answers})
	}
	return value
}

func optionsOf(q agent.Question) []agent.Option {
	if q.Field.Type == "boolean" {
		return []agent.Option{{Label: words.T("Yes"), Value: "true"}, {Label: words.T("No"), Value: "false"}}
	}
	return q.Options
}

func claudesQuestion(q agent.Question) show.Question {
	if len(q.Options) == 0 {
		return show.Question{Placeholder: words.T("Your answer")}
	}
	return show.Question{Placeholder: words.T("Or write your own answer")}
}

func formField(q agent.Question) show.Question {
	f := q.Field
	shown := show.Question{Optional: f.Optional, Takes: f.Takes}
	var facts []string
	if optionsOf(q) == nil {
		shown.Placeholder, shown.Default.Text = words.T("Your answer"), f.Default
		facts = append(facts, map[string]string{
			"integer": words.T("A whole number"), "number": words.T("A number, such as 2.5"), "email": words.T("An email address"), "uri": words.T("A web address"),
			"date": words.T("A date, such as 2030-12-31"), "date-time": words.T("A date and time, such as 2030-12-31 14:00"),
		}[cmp.Or(f.Format, f.Type)], bounds(f))
	}
	if f.Optional {
		facts = append(facts, words.T("optional"))
	}
	shown.Help = Line(append([]string{f.Help}, facts...)...)
	return shown
}

func bounds(f agent.Field) string {
	var limits []string
	if f.Least != nil {
		limits = append(limits, words.T("at least %g", *f.Least))
	}
	if f.Most != nil {
		limits = append(limits, words.T("at most %g", *f.Most))
	}
	if limits != nil && f.Type == "string" {
		return words.T("Characters: %s", words.List(limits))
	}
	return words.List(limits)
}

// linkCard is for a connector that wants the person to visit a page.
func linkCard(ask tracker.Ask, do JobActions) show.Notice {
	notice := show.Notice{
		Key: ask.ID, Tone: show.ToneAttention, Title: words.T("The connector “%s” wants you to open a page", Plain(ask.Connector)),
		Text: paragraphs(ask.Text), Code: ask.Link,
	}
	if do.Own {
		notice.Left = buttons(primary(words.T("Open the page"), func() {
			do.OpenURL(ask.Link)
			do.Answer(tracker.Answered{ID: ask.ID, Allowed: true})
		}))
		notice.Right = buttons(button(words.T("Decline"), func() { do.Answer(tracker.Answered{ID: ask.ID}) }))
	}
	return notice
}
