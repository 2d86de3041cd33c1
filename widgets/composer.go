package widgets

import (
	"strings"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

const composerPad = 10

// Composer is where the person writes to Claude during and after a job.
type Composer struct {
	kit.Base
	// Message holds the draft. Its callbacks for changes and pastes are the caller's to set.
	Message *kit.Field
	// OnSend is called when there is text or an attachment to send. The caller clears the Message.
	OnSend             func()
	OnAttach           func()
	OnRemoveAttachment func(index int)

	box     *kit.Surface
	chips   *chipRow
	buttons *kit.Flow
	mode    *kit.Choice
	note    *kit.Text
}

// NewComposer returns an empty Composer.
func NewComposer() *Composer {
	c := &Composer{Message: kit.NewBareArea(5), box: kit.NewSurface(kit.Outlined), mode: kit.NewChoice(kit.QuietLink), note: kit.NewText("", styleDetail)}
	c.chips = newChipRow(func(i int) { callWith(c.OnRemoveAttachment, i) })
	c.buttons = kit.NewFlow(gap,
		kit.NewButton(words.T("Attach"), kit.Plain, func() { call(c.OnAttach) }),
		kit.NewButton(words.T("Send"), kit.Primary, c.send))
	c.Message.OnSubmit = c.send
	c.Message.OnFocus = func(focused bool) { c.box.Set(kit.FieldPaint(focused)) }
	c.Init(c, c.box, c.chips, c.Message, c.buttons, c.mode, c.note)
	c.Set(show.Composer{})
	return c
}

// Set shows a value.
func (c *Composer) Set(value show.Composer) {
	c.Batch(func() {
		c.Message.SetPlaceholder(value.Placeholder)
		c.chips.set(value.Attachments)
		setChoice(c.mode, value.Mode)
		c.note.SetText(value.Note)
	})
	kit.ShowIf(c, !value.Hidden)
}

func (c *Composer) send() {
	if strings.TrimSpace(c.Message.Text()) == "" && len(c.chips.chips) == 0 {
		c.Message.Focus()
		return
	}
	call(c.OnSend)
}

// composerPlan holds the sizes of the parts at one width.
type composerPlan struct {
	message    fyne.Size
	chips, box float32
}

func (c *Composer) plan(width float32) composerPlan {
	inner := width - 2*composerPad
	p := composerPlan{chips: c.chips.HeightFor(inner)}
	var below float32
	if p.message.Width = inner - c.buttons.Width(); p.message.Width < look.Scaled(160) {
		p.message.Width, below = inner, kit.ButtonHeight()
	}
	p.message.Height = c.Message.HeightFor(p.message.Width)
	p.box = 2*composerPad + withGap(p.chips) + p.message.Height + below
	return p
}

// HeightFor implements kit.Fitter.
func (c *Composer) HeightFor(width float32) float32 {
	return c.plan(width).box + kit.HeightFor(c.mode, width)
}

// Arrange implements kit.Arranger.
func (c *Composer) Arrange(size fyne.Size) {
	p, buttons, mode := c.plan(size.Width), c.buttons.Width(), c.mode.MinSize()
	kit.Place(c.box, 0, 0, size.Width, p.box)
	kit.Place(c.chips, composerPad, composerPad, size.Width-2*composerPad, p.chips)
	kit.Place(c.Message, composerPad-2, composerPad+withGap(p.chips), p.message.Width, p.message.Height)
	kit.Place(c.buttons, size.Width-composerPad-buttons, p.box-composerPad-kit.ButtonHeight(), buttons, kit.ButtonHeight())
	kit.Place(c.mode, composerPad, p.box+3, min(mode.Width, size.Width-composerPad), mode.Height)
	x := composerPad + mode.Width + gap
	kit.ShowIf(c.note, x+c.note.Width() <= size.Width)
	kit.Place(c.note, x, p.box+3, size.Width-x, mode.Height)
}
