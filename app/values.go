package app

import (
	"slices"

	"tickmark/app/phrase"
	"tickmark/widgets"
	"tickmark/widgets/look"
)

func paragraphs(texts ...string) []widgets.Paragraph {
	var all []widgets.Paragraph
	for _, text := range texts {
		if text != "" {
			all = append(all, widgets.Paragraph{Text: text})
		}
	}
	return all
}

func smallPrint(texts ...string) []widgets.Paragraph {
	all := paragraphs(texts...)
	for i := range all {
		all[i].Quiet = true
	}
	return all
}

func button(label string, do func()) widgets.NoticeAction {
	return widgets.NoticeAction{Label: label, Do: func(string) { do() }}
}

func primary(label string, do func()) widgets.NoticeAction {
	action := button(label, do)
	action.Primary = true
	return action
}

func buttons(all ...widgets.NoticeAction) []widgets.NoticeAction { return all }

// choice offers some values. A present one that is not among them is offered too.
func choice[T comparable](values []T, present T, name func(T) string, choose func(T)) widgets.Choice {
	if !slices.Contains(values, present) {
		values = append(slices.Clone(values), present)
	}
	c := widgets.Choice{Selected: slices.Index(values, present), OnChosen: func(i int) { choose(values[i]) }}
	for _, value := range values {
		c.Options = append(c.Options, name(value))
	}
	return c
}

func problemNotice(err error) widgets.NoticeValue {
	title, text, known := phrase.Problem(err)
	notice := widgets.NoticeValue{Key: "problem " + title, Tone: look.ToneAttention, Title: title, Text: paragraphs(text)}
	if !known {
		notice.Tone, notice.Details = look.ToneRemoved, err.Error()
	}
	return notice
}
