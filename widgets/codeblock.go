package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

const (
	codePadX = 9
	codePadY = 6
)

var styleCode = kit.Style{Size: look.SizeDetail, Mono: true}

// codeBlock shows every character of a text in a fixed-width font, with a Copy link. It must be
// inside a kit.Scroll, since it draws only the lines in view.
type codeBlock struct {
	kit.Base
	text            string
	ground          *kit.Surface
	copy            *kit.Button
	toCopy, didCopy string
	rows            *virtual[*kit.Text]

	// The lines are broken by this ruler for this width.
	lines []string
	ruler *kit.Ruler
	width float32
}

func newCodeBlock() *codeBlock {
	c := &codeBlock{
		ground: kit.NewSurface(kit.Paint{Fill: look.Background, Radius: 6}),
		toCopy: words.T("Copy"), didCopy: words.T("Copied"),
	}
	c.copy = kit.NewButton(c.toCopy, kit.QuietLink, func() {
		fyne.CurrentApp().Clipboard().SetContent(c.text)
		c.copy.SetLabel(c.didCopy)
	})
	c.rows = newVirtual(
		func() int { return len(c.lines) },
		func(i int) float32 { return float32(i) * detailLine() },
		func() *kit.Text { return kit.NewText("", styleCode) },
		func(i int, t *kit.Text) { t.SetText(c.lines[i]) })
	c.Init(c, c.ground, c.rows, c.copy)
	c.Hide()
	return c
}

func (c *codeBlock) set(text string) {
	if text == c.text {
		return
	}
	c.text, c.ruler, c.lines = text, nil, nil
	c.copy.SetLabel(c.toCopy)
	kit.ShowIf(c, text != "")
	c.Changed()
}

// wrap breaks the text for a block of that width, and returns the width of its lines.
func (c *codeBlock) wrap(width float32) float32 {
	label := styleDetail.Ruler()
	width -= 2*codePadX + max(label.Width(c.toCopy), label.Width(c.didCopy)) + kit.LinkPad
	if ruler := styleCode.Ruler(); ruler != c.ruler || width != c.width {
		c.ruler, c.width, c.lines = ruler, width, c.lines[:0]
		// Break would take a carriage return for part of a line end, and a shell does not.
		for rest := show.Visible(c.text); rest != ""; {
			var line string
			line, rest = ruler.Break(rest, width)
			c.lines = append(c.lines, line)
		}
	}
	return width
}

func (c *codeBlock) HeightFor(width float32) float32 {
	return c.rows.HeightFor(c.wrap(width)) + 2*codePadY + 1
}

func (c *codeBlock) Arrange(size fyne.Size) {
	// A line that Break let through is never cut short, whatever its exact width turns out to be.
	width, link := 2*c.wrap(size.Width), c.copy.MinSize()
	c.rows.Changed()
	kit.Place(c.ground, 0, 0, size.Width, size.Height)
	kit.Place(c.rows, codePadX, codePadY, width, size.Height-2*codePadY)
	kit.Place(c.copy, size.Width-link.Width-kit.LinkPad, codePadY-2, link.Width, link.Height)
}
