package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// NewJob is the page where a job is described and started.
type NewJob struct {
	kit.Base
	// Prompt holds the request. Its OnChanged and OnLongPaste are the caller's to set.
	Prompt *kit.Field
	// OnStart is called for Start and Ctrl+Enter or Cmd+Enter, also when the prompt is empty.
	OnStart            func()
	OnChooseFolder     func()
	OnAttach           func()
	OnRemoveAttachment func(index int)

	scroll         *kit.Scroll
	chips          *chipRow
	folder         *folderCard
	controls       *kit.Flow
	choices        choicePool
	attach, start  *kit.Button
	card           *kit.Column
	cardIsNew      bool // It has yet to be scrolled to.
	starterSection *kit.Margin
	starterRow     *kit.Flow
	starters       buttonPool
}

const promptLines = 6

// NewNewJob returns the page with no folder chosen.
func NewNewJob() *NewJob {
	n := &NewJob{
		Prompt:     kit.NewArea(words.T("Say what you want in your own words."), promptLines, 14),
		controls:   kit.NewFlow(gap),
		card:       kit.NewColumn(0),
		starterRow: kit.NewFlow(gap),
	}
	n.chips = newChipRow(func(i int) { callWith(n.OnRemoveAttachment, i) })
	n.folder = newFolderCard(func() { call(n.OnChooseFolder) })
	n.attach = kit.NewButton(words.T("Attach"), kit.Plain, func() { call(n.OnAttach) })
	n.start = kit.NewButton(words.T("Start"), kit.Primary, func() { call(n.OnStart) })
	n.start.SetMinWidth(88)
	n.Prompt.OnSubmit = func() { n.start.Control.Tapped(nil) }

	title := kit.NewText(words.T("What should Claude do?"), kit.Style{Size: look.SizeDisplay, Bold: true, Wrap: true})
	n.starterSection = spaced(29, kit.NewColumn(7, kit.NewText(words.T("Or try"), styleGroupTitle), n.starterRow))
	request := spaced(1, kit.NewColumn(12, n.Prompt, n.chips, n.folder))
	form := kit.NewColumn(14, title, request, n.controls, n.card, n.starterSection)
	n.scroll = kit.NewScroll(newCentered(form))
	n.scroll.Passive = true
	n.Init(n, n.scroll)
	n.Set(show.NewJob{})
	return n
}

// spaced adds room above content.
func spaced(top float32, content fyne.CanvasObject) *kit.Margin {
	return kit.NewMargin(kit.Inset{Top: top}, content)
}

// Set shows a value.
func (n *NewJob) Set(value show.NewJob) {
	n.Batch(func() {
		n.chips.set(value.Attachments)
		n.folder.set(value.Folder)
		n.controls.Set(n.choices.show(value.Choices), []fyne.CanvasObject{n.attach, n.start})
		n.start.SetDisabled(value.Starting)
		n.starterRow.Set(n.starters.show(value.Starters, kit.Light), nil)
		kit.ShowIf(n.starterSection, len(value.Starters) > 0)
	})
}

// SetCard shows a card, such as a Notice, under the Start button, and scrolls to it if it is another
// object than before. Nil removes it.
func (n *NewJob) SetCard(card fyne.CanvasObject) {
	if card != n.card.Elastic {
		n.cardIsNew = card != nil
		fillSlot(n.card, card)
	}
}

// Arrange implements kit.Arranger.
func (n *NewJob) Arrange(size fyne.Size) {
	if size.Height < look.Scaled(560) {
		n.Prompt.SetMinLines(2)
	} else {
		n.Prompt.SetMinLines(promptLines)
	}
	kit.Place(n.scroll, 0, 0, size.Width, size.Height)
	if n.cardIsNew {
		n.cardIsNew = false
		n.card.Reveal()
	}
}

// centered holds a form in the middle of a page, with the room above it that the page can spare.
type centered struct {
	kit.Base
	form *kit.Column
}

const pageMargin = 20

func newCentered(form *kit.Column) *centered {
	c := &centered{form: form}
	c.Init(c, form)
	return c
}

func formWidth(page float32) float32 { return min(look.Scaled(668), page-2*pageMargin) }

func (c *centered) HeightFor(width float32) float32 {
	return c.form.HeightFor(formWidth(width)) + 2*pageMargin
}

func (c *centered) Arrange(size fyne.Size) {
	const roomyTop = 93
	width := formWidth(size.Width)
	height := c.form.HeightFor(width)
	kit.Place(c.form, (size.Width-width)/2, min(roomyTop, size.Height-height-pageMargin), width, height)
}
