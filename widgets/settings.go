package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// Settings is a form, such as the settings page. It is as tall as its rows, so it goes in a Sheet or a kit.Scroll.
type Settings struct {
	kit.Base
	column   *kit.Column
	sections pool[*settingsSection]
}

// NewSettings returns an empty page.
func NewSettings() *Settings {
	s := &Settings{column: kit.NewColumn(18)}
	s.Init(s, s.column)
	return s
}

// Set shows the sections.
func (s *Settings) Set(sections []show.SettingsSection) {
	s.Batch(func() {
		s.column.SetChildren(s.sections.fill(len(sections), newSettingsSection, func(i int, w *settingsSection) {
			w.set(sections[i])
		})...)
	})
}

// HeightFor implements kit.Fitter.
func (s *Settings) HeightFor(width float32) float32 { return s.column.HeightFor(width) }

// Arrange implements kit.Arranger.
func (s *Settings) Arrange(size fyne.Size) { kit.Place(s.column, 0, 0, size.Width, size.Height) }

type settingsSection struct {
	kit.Base
	column     *kit.Column
	title      *kit.Text
	line, area *kit.Field
	offered    *kit.Flow
	choices    choicePool
	list       *kit.Column
	rows       pool[*settingRow]
	note       *kit.Text
}

func newSettingsSection() *settingsSection {
	s := &settingsSection{
		title: kit.NewText("", styleGroupTitle), line: kit.NewField(""), area: kit.NewLineArea("", 10), offered: kit.NewFlow(gap),
		list: kit.NewColumn(0), note: kit.NewText("", styleNote),
	}
	s.column = kit.NewColumn(6, s.title, s.line, s.area, s.offered, s.list, s.note)
	s.Init(s, s.column)
	return s
}

func (s *settingsSection) set(value show.SettingsSection) {
	s.title.SetText(value.Title)
	s.setInput(value.Input)
	s.offered.Set(s.choices.show(value.Choices), nil)
	kit.ShowIf(s.offered, value.Choices != nil)
	kit.ShowIf(s.list, value.Settings != nil)
	s.note.Set(value.Note.Text, inTone(styleNote, value.Note.Tone))
	s.list.SetChildren(s.rows.fill(len(value.Settings), newSettingRow, func(i int, r *settingRow) {
		r.set(value.Settings[i])
	})...)
}

func (s *settingsSection) setInput(input *show.Input) {
	kit.ShowIf(s.line, input != nil && input.Lines <= 1)
	kit.ShowIf(s.area, input != nil && input.Lines > 1)
	if input == nil {
		return
	}
	field := s.line
	if input.Lines > 1 {
		field = s.area
		field.SetMinLines(input.Lines)
	}
	field.SetText(input.Text)
	field.SetPlaceholder(input.Placeholder)
	field.OnChanged, field.OnSubmit = input.OnChanged, input.OnSubmit
}

func (s *settingsSection) HeightFor(width float32) float32 { return s.column.HeightFor(width) }
func (s *settingsSection) Arrange(size fyne.Size)          { kit.Place(s.column, 0, 0, size.Width, size.Height) }

const settingPad = 8

type settingRow struct {
	kit.Base
	rule        *kit.Surface
	label, help *kit.Text
	check       *kit.Check
	texts       *kit.Column
	choice      *kit.Choice
	buttons     buttonPool
	controls    *kit.Flow
}

func newSettingRow() *settingRow {
	r := &settingRow{
		rule:  kit.NewSurface(kit.Paint{Fill: look.Line}),
		label: kit.NewText("", styleWrapped), help: kit.NewText("", styleNote),
		check: kit.NewCheck(nil), texts: kit.NewColumn(0),
		choice: kit.NewChoice(kit.Light), controls: kit.NewFlow(gap),
	}
	r.Init(r, r.rule, r.texts, r.controls)
	return r
}

func (r *settingRow) set(value show.Setting) {
	if toggle := value.Toggle; toggle != nil {
		r.check.Set(value.Label, value.Help, toggle.On)
		r.check.OnTapped = func() { callWith(toggle.OnChanged, !toggle.On) }
		r.texts.SetChildren(r.check)
	} else {
		r.label.SetText(value.Label)
		r.help.SetText(value.Help)
		r.texts.SetChildren(r.label, r.help)
	}
	setChoice(r.choice, value.Choice)
	r.controls.Set(append([]fyne.CanvasObject{r.choice}, r.buttons.show(value.Actions, kit.Plain)...), nil)
}

// parts returns the sizes of the words and the controls, and whether the controls go underneath.
func (r *settingRow) parts(width float32) (texts, controls fyne.Size, stacked bool) {
	controls.Width = min(r.controls.Width(), width)
	texts.Width = width - withGap(controls.Width)
	if stacked = controls.Width > 0 && texts.Width < look.Scaled(200); stacked {
		texts.Width = width
	}
	texts.Height, controls.Height = r.texts.HeightFor(texts.Width), r.controls.HeightFor(controls.Width)
	return texts, controls, stacked
}

func (r *settingRow) HeightFor(width float32) float32 {
	texts, controls, stacked := r.parts(width)
	if stacked {
		return texts.Height + controls.Height + 3*settingPad
	}
	return max(texts.Height, controls.Height) + 2*settingPad
}

func (r *settingRow) Arrange(size fyne.Size) {
	texts, controls, stacked := r.parts(size.Width)
	top, at := (size.Height-texts.Height)/2, fyne.NewPos(size.Width-controls.Width, (size.Height-controls.Height+1)/2)
	if stacked {
		top, at = settingPad, fyne.NewPos(0, texts.Height+2*settingPad)
	}
	kit.Place(r.rule, 0, 0, size.Width, 1)
	kit.Place(r.texts, 0, top, texts.Width, texts.Height)
	kit.Place(r.controls, at.X, at.Y, controls.Width, controls.Height)
}
