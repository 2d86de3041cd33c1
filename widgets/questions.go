package widgets

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

// Questions is the card for Claude's questions, and for a connector's form. It behaves as a Notice does.
type Questions struct {
	card
	value       show.Questions
	title, text *kit.Text
	column      *kit.Column
	scroll      *kit.Scroll
	forms       []*questionForm
}

// NewQuestions returns an empty card.
func NewQuestions() *Questions {
	q := &Questions{title: kit.NewText("", kit.Style{Bold: true, Wrap: true}), text: kit.NewText("", styleWrapped), column: kit.NewColumn(14)}
	q.scroll = kit.NewScroll(kit.NewMargin(kit.Pad(cardInset.Left, 2), kit.NewColumn(6, q.title, q.text, q.column)))
	q.bodyHeight = func(width, most float32) float32 { return min(q.scroll.HeightFor(width), most) }
	q.initCard(q, q.scroll)
	q.setTone(show.ToneAttention)
	return q
}

// Set shows a value.
func (q *Questions) Set(value show.Questions) {
	q.Batch(func() {
		if q.forms == nil || value.Key != q.value.Key {
			q.ReleaseFocus()
			q.forms = make([]*questionForm, len(value.Questions))
			columns := make([]fyne.CanvasObject, len(q.forms))
			for i, question := range value.Questions {
				q.forms[i] = newQuestionForm(question, q.update, q.send)
				columns[i] = q.forms[i].column
			}
			q.column.SetChildren(columns...)
			q.scroll.SetOffset(0)
		}
		q.value = value
		q.title.SetText(value.Title)
		q.text.SetText(value.Text)
		q.update()
	})
}

func (q *Questions) update() {
	_, complete := q.answers()
	q.actions.set(
		[]show.Action{{Label: q.value.Send, Primary: true, Disabled: !complete, Do: q.send}},
		[]show.Action{{Label: q.value.Skip, Do: func() { call(q.value.OnSkip) }}})
}

func (q *Questions) answers() (answers []show.Answer, complete bool) {
	for _, form := range q.forms {
		answer := form.answer()
		if len(answer.Chosen) == 0 && answer.Text == "" && !form.question.Optional || !form.fits() {
			return nil, false
		}
		answers = append(answers, answer)
	}
	return answers, true
}

func (q *Questions) send() {
	if answers, complete := q.answers(); complete {
		callWith(q.value.OnSend, answers)
	}
}

// Focus moves the keyboard focus to the first question, for when the person asks to go to the card.
func (q *Questions) Focus() {
	switch {
	case len(q.forms) == 0:
		q.focusButton()
	case len(q.forms[0].checks) == 0:
		q.forms[0].field.Focus()
	default:
		q.TakeFocus(q.forms[0].checks[0])
	}
}

// questionForm holds the controls of one question.
type questionForm struct {
	question show.Question
	column   *kit.Column
	checks   []*kit.Check
	field    *kit.Field
}

func newQuestionForm(question show.Question, changed, submit func()) *questionForm {
	f := &questionForm{question: question, field: kit.NewLineArea(question.Placeholder, 3)}
	f.field.SetText(question.Default.Text)
	kit.ShowIf(f.field, question.Placeholder != "")
	help := kit.NewText(question.Help, styleNote)
	create := kit.NewRadio
	if question.Multiple {
		create = kit.NewCheck
	}
	var options []fyne.CanvasObject
	for i, option := range question.Options {
		check := create(func() {
			f.pick(i)
			changed()
		})
		check.Set(option.Label, option.Description, slices.Contains(question.Default.Chosen, i))
		f.checks, options = append(f.checks, check), append(options, check)
	}
	var typed string
	f.field.OnChanged = func(text string) {
		// Starting an answer of one's own takes the place of the single option that was chosen.
		if typed == "" && !question.Multiple {
			f.pick(-1)
		}
		typed = text
		style := styleNote
		if !f.fits() {
			style = inTone(style, show.ToneRemoved)
		}
		help.Set(question.Help, style)
		changed()
	}
	f.field.OnSubmit = submit
	f.column = kit.NewColumn(4, kit.NewText(question.Text, styleWrapped), help, kit.NewColumn(0, options...), f.field)
	return f
}

func (f *questionForm) fits() bool {
	text := f.answer().Text
	return text == "" || f.question.Takes == nil || f.question.Takes(text)
}

func (f *questionForm) pick(index int) {
	for i, check := range f.checks {
		on := i == index
		if f.question.Multiple {
			on = check.On() != on
		}
		check.Set(f.question.Options[i].Label, f.question.Options[i].Description, on)
	}
}

func (f *questionForm) answer() show.Answer {
	answer := show.Answer{Text: strings.TrimSpace(f.field.Text())}
	for i, check := range f.checks {
		if check.On() {
			answer.Chosen = append(answer.Chosen, i)
		}
	}
	return answer
}
