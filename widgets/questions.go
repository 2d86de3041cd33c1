package widgets

import (
	"strings"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Questions is the card for Claude's questions. It behaves as a Notice does.
type Questions struct {
	kit.Base
	value  show.Questions
	notice *Notice
	body   *kit.Margin
	forms  []*questionForm
}

// NewQuestions returns an empty card.
func NewQuestions() *Questions {
	q := &Questions{notice: NewNotice()}
	q.Init(q, q.notice)
	return q
}

// Set shows a value.
func (q *Questions) Set(value show.Questions) {
	if q.body == nil || value.Key != q.value.Key {
		q.forms = make([]*questionForm, len(value.Questions))
		columns := make([]fyne.CanvasObject, len(q.forms))
		for i, question := range value.Questions {
			q.forms[i] = newQuestionForm(question, q.update, q.send)
			columns[i] = q.forms[i].column
		}
		q.body = spaced(4, kit.NewColumn(14, columns...))
	}
	q.value = value
	q.update()
}

func (q *Questions) update() {
	_, complete := q.answers()
	q.notice.setWith(show.Notice{
		Key: q.value.Key, Tone: show.ToneAttention, Title: q.value.Title,
		Left:  []show.NoticeAction{{Label: words.T("Send answers"), Primary: true, Disabled: !complete, Do: func(string) { q.send() }}},
		Right: []show.NoticeAction{{Label: words.T("Skip"), Do: func(string) { call(q.value.OnSkip) }}},
	}, q.body)
}

func (q *Questions) answers() (answers []show.Answer, complete bool) {
	for _, form := range q.forms {
		answer := form.answer()
		if len(answer.Chosen) == 0 && answer.Text == "" {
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
		q.notice.Focus()
	case len(q.forms[0].checks) == 0:
		q.forms[0].field.Focus()
	default:
		q.TakeFocus(q.forms[0].checks[0])
	}
}

// HeightFor implements kit.Fitter.
func (q *Questions) HeightFor(width float32) float32 { return q.notice.HeightFor(width) }

func (q *Questions) leastHeight(width float32) float32 { return q.notice.leastHeight(width) }

// Arrange implements kit.Arranger.
func (q *Questions) Arrange(size fyne.Size) { kit.Place(q.notice, 0, 0, size.Width, size.Height) }

// questionForm holds the controls of one question.
type questionForm struct {
	question show.Question
	column   *kit.Column
	checks   []*kit.Check
	field    *kit.Field
}

func newQuestionForm(question show.Question, changed, submit func()) *questionForm {
	f := &questionForm{question: question, field: kit.NewLineArea(words.T("Or write your own answer"), 3)}
	if len(question.Options) == 0 {
		f.field.SetPlaceholder(words.T("Your answer"))
	}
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
		check.Set(option.Label, option.Description, false)
		f.checks, options = append(f.checks, check), append(options, check)
	}
	var typed string
	f.field.OnChanged = func(text string) {
		// Starting an answer of one's own takes the place of the single option that was chosen.
		if typed == "" && !question.Multiple {
			f.pick(-1)
		}
		typed = text
		changed()
	}
	f.field.OnSubmit = submit
	f.column = kit.NewColumn(4, kit.NewText(question.Text, styleWrapped), kit.NewColumn(0, options...), f.field)
	return f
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
