package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// cardMostHeight bounds the scrolling part, which is what keeps a huge text cheap on any page.
const cardMostHeight = 460

var cardInset = kit.Inset{Top: 11, Right: 16, Bottom: 14, Left: 16}

// card is the frame of a Notice or Questions: a tint, a body that scrolls when it is too tall, and a foot that
// stays in view.
type card struct {
	kit.Base
	// asks is set if it waits for an answer.
	asks    bool
	ground  *kit.Surface
	body    fyne.CanvasObject
	actions *actionRow
	foot    *kit.Column
	// bodyHeight returns the height that shows all of the body, or most if that is less.
	bodyHeight func(width, most float32) float32
}

func (c *card) initCard(self kit.Arranger, body fyne.CanvasObject, aboveActions ...fyne.CanvasObject) {
	c.ground, c.body, c.actions = kit.NewSurface(kit.Paint{}), body, newActionRow()
	c.foot = kit.NewColumn(gap, append(aboveActions, c.actions.flow)...)
	c.Init(self, c.ground, body, c.foot)
}

func (c *card) setTone(tone show.Tone) {
	c.asks = tone == show.ToneAttention
	c.actions.left.wary, c.actions.right.wary = c.asks, c.asks
	c.ground.Set(kit.Paint{Fill: look.Tint(tone), Radius: look.Radius + 2})
}

// focusButton moves the keyboard focus to the first button that can be pressed.
func (c *card) focusButton() {
	for _, o := range c.actions.flow.Children() {
		if b := o.(*kit.Button); !b.Disabled() {
			c.TakeFocus(b)
			return
		}
	}
}

// heightWith returns the height when the body takes no more than most.
func (c *card) heightWith(width, most float32) float32 {
	return cardInset.Top + c.bodyHeight(width, most) + c.footRoom(width) + cardInset.Bottom
}

func (c *card) footRoom(width float32) float32 {
	return withGap(c.foot.HeightFor(width - cardInset.Left - cardInset.Right))
}

// HeightFor implements kit.Fitter.
func (c *card) HeightFor(width float32) float32 {
	return c.heightWith(width, look.Scaled(cardMostHeight))
}

// leastHeight keeps more in view of a card that asks, since its text is what the answer rests on.
func (c *card) leastHeight(width float32) float32 {
	if c.asks {
		return c.heightWith(width, 5*bodyLine())
	}
	return c.heightWith(width, 3*bodyLine())
}

// Arrange implements kit.Arranger. The body brings its own margins at the sides.
func (c *card) Arrange(size fyne.Size) {
	in := cardInset
	width, bottom := size.Width-in.Left-in.Right, size.Height-in.Bottom
	foot := c.foot.HeightFor(width)
	kit.Place(c.ground, 0, 0, size.Width, size.Height)
	kit.Place(c.body, 0, in.Top, size.Width, bottom-c.footRoom(size.Width)-in.Top)
	kit.Place(c.foot, in.Left, bottom-foot, width, foot)
}
