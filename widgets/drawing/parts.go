package drawing

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
	"tickmark/widgets/words"
)

// Check draws a check box with its left edge at x, around a height.
func (d *Drawing) Check(x, y float32, state show.Check, name string) {
	shape, ink := kit.CheckBox(state)
	d.Icon(x+kit.IconSize()/2-2, y, shape, ink, name)
}

// CheckWidth returns the room that Check takes.
func CheckWidth() float32 { return kit.IconSize() - 4 }

// CopyButton adds a small Copy button that ends at right, and returns its area. It reads "Copied" from when it
// is pressed until the pointer or the keyboard moves on.
func (d *Drawing) CopyButton(right, y float32, text func() string) Rect {
	label, done := textlayout.Span{Text: words.T("Copy"), Style: textlayout.Detail()}, textlayout.Span{Text: words.T("Copied"), Style: textlayout.Detail()}
	if d.Unseen {
		return Rect{X: right, Y: y}
	}
	width := max(textlayout.Width(label), textlayout.Width(done)) + 12
	r := Rect{X: right - width, Y: y, W: width, H: look.Scaled(22)}
	d.Spot(Spot{Rect: r, Line: y, Role: RoleButton, Name: label.Text, Paint: Rounded(nil, 6), Do: func() { fyne.CurrentApp().Clipboard().SetContent(text()) }})
	flow := OneLine(r)
	flow.Align = 0.5
	m := markOf(textlayout.Set(flow, label))
	m.done, m.spot = textlayout.Set(flow, done), len(d.spots)
	d.marks = append(d.marks, m)
	return r
}

// Partial adds the note that goes under text that was cut, and returns its height.
func (d *Drawing) Partial(x, y, width float32) float32 {
	note := textlayout.Span{Text: words.T("This is long, so it is shown in part. Copy gives all of it."), Style: textlayout.Detail()}
	return 4 + d.Caption(textlayout.Flow{X: x, Y: y + 4, Width: width}, note)
}

// Code adds a listing in a box as wide as r, under a caption and a button that copies the source. It returns
// its height.
func (d *Drawing) Code(r Rect, caption, code, source string) float32 {
	const pad = 10
	resize := d.Box(r, Outlined(look.Sidebar, look.Radius))
	button := d.CopyButton(r.X+r.W-4, r.Y+4, func() string { return source })
	flow := textlayout.Flow{X: r.X + pad, Y: button.Y + button.H, Width: r.W - 2*pad, Exact: true}
	text := textlayout.Span{Text: code, Style: textlayout.Mono()}
	if whole, _ := textlayout.Estimate(text); caption == "" && flow.X+whole < button.X {
		flow.Y = button.Y + look.Px((button.H-text.Style.Leading())/2)
	}
	d.Label(Rect{X: flow.X, Y: button.Y, W: button.X - flow.X, H: button.H}, caption, textlayout.Detail())
	block := d.TextAs(RoleCode, flow, text)
	bottom := flow.Y + block.Height()
	if block.Cut {
		bottom += d.Partial(flow.X, bottom, flow.Width)
	}
	r.H = bottom + 7 - r.Y
	resize(r)
	return r.H
}
