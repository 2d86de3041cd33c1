package markdown

import (
	"net/url"

	"fyne.io/fyne/v2"

	"tickmark/widgets/look"
	"tickmark/widgets/scroll"
	"tickmark/widgets/scroll/textlayout"
	"tickmark/widgets/show"
)

// View shows one markdown text. It is a kit.Fitter. Given less height than it asks for it scrolls by itself,
// and inside a kit.Scroll it draws only what can be seen.
type View struct {
	scroll.List[string]
	// OnLink is given an http or https address.
	OnLink func(address *url.URL)
	// OnCopy is given the whole of the text to put on the clipboard.
	OnCopy func(text string)

	text   string
	layout Layout
	// height was measured under these conditions.
	height   float32
	measured measurement
}

type measurement struct {
	text  string
	width float32
	look  look.State
}

// NewView returns an empty View.
func NewView() *View {
	v := &View{}
	v.layout.OnLink = func(address *url.URL) {
		if v.OnLink != nil {
			v.OnLink(address)
		}
	}
	v.layout.OnCopy = func(text string) {
		if v.OnCopy != nil {
			v.OnCopy(text)
		}
	}
	v.Setup(v, func(string) show.ID { return show.ID{} }, func() scroll.Cell[string] {
		p := &page{view: v}
		p.ExtendBaseWidget(p)
		return p
	})
	v.Set(1, func(int) string { return v.text })
	return v
}

// SetText replaces the markdown.
func (v *View) SetText(markdown string) {
	if markdown != v.text {
		v.text = markdown
		v.Changed()
	}
}

// HeightFor implements kit.Fitter.
func (v *View) HeightFor(width float32) float32 {
	if now := (measurement{v.text, width, look.Now()}); now != v.measured {
		v.measured, v.height = now, v.draw(&textlayout.Drawing{}, width)
	}
	return v.height
}

// Arrange implements kit.Arranger.
func (v *View) Arrange(size fyne.Size) {
	v.Right = 0
	if v.HeightFor(size.Width) > size.Height {
		v.Right = scroll.BarWidth
	}
	v.List.Arrange(size)
}

func (v *View) draw(onto *textlayout.Drawing, width float32) float32 {
	bottom, partial := v.layout.Draw(onto, v.text, 0, width)
	if partial {
		bottom += onto.Copy(width, bottom, func() { v.layout.OnCopy(v.text) }).H
	}
	return bottom
}

// page is the View's only row.
type page struct {
	textlayout.View
	view *View
}

func (p *page) Fill(_ string, width float32) float32 { return p.view.draw(p.Blank(), width) }
