// Package present holds the app's wording. It turns views into the values that widgets show and reports
// print, and ties each button to a callback that it is given. It knows neither Fyne nor the supervisor.
package present

import (
	"slices"
	"strings"

	"tickmark/widgets/show"
)

func paragraphs(texts ...string) []show.Paragraph {
	var all []show.Paragraph
	for _, text := range texts {
		if text != "" {
			all = append(all, show.Paragraph{Text: text})
		}
	}
	return all
}

func smallPrint(texts ...string) []show.Paragraph {
	all := paragraphs(texts...)
	for i := range all {
		all[i].Quiet = true
	}
	return all
}

func button(label string, do func()) show.NoticeAction {
	return show.NoticeAction{Label: label, Do: func(string) { do() }}
}

func primary(label string, do func()) show.NoticeAction {
	action := button(label, do)
	action.Primary = true
	return action
}

func buttons(all ...show.NoticeAction) []show.NoticeAction { return all }

// choice offers some values. A present one that is not among them is offered too.
func choice[T comparable](values []T, present T, name func(T) string, choose func(T)) show.Choice {
	if !slices.Contains(values, present) {
		values = append(slices.Clone(values), present)
	}
	c := show.Choice{Selected: slices.Index(values, present), OnChosen: func(i int) { choose(values[i]) }}
	for _, value := range values {
		c.Options = append(c.Options, name(value))
	}
	return c
}

func problemNotice(err error) show.Notice {
	title, text, known := Problem(err)
	notice := show.Notice{Key: "problem " + title, Tone: show.ToneAttention, Title: title, Text: paragraphs(text)}
	if !known {
		notice.Tone, notice.Details = show.ToneRemoved, err.Error()
	}
	return notice
}

// Plain returns text as one line that can neither steer a terminal nor pass for another line.
func Plain(text string) string { return strings.ReplaceAll(show.Visible(text), "\n", "[U+000A]") }
