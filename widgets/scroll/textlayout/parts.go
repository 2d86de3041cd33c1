package textlayout

import (
	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// maxCodeLines is how much of a listing is shown.
const maxCodeLines = 500

var (
	tick = kit.Shape{Name: "drawing-tick", SVG: `<path d="M6 10.3l2.7 2.7L14 7.3" stroke-width="2"/>`}
	dash = kit.Shape{Name: "drawing-dash", SVG: `<path d="M6.5 10h7" stroke-width="2"/>`}
)

// CheckSize returns the side of a check box.
func CheckSize() float32 { return look.Scaled(16) }

// Check draws a check box that is empty, ticked or, for some but not all of a group, dashed.
func (d *Drawing) Check(x, y float32, ticked, dashed bool) {
	side := CheckSize()
	paint := Rounded(look.Color(look.Accent), 4)
	if !ticked && !dashed {
		paint.Fill, paint.Stroke = nil, look.Color(look.Quiet)
	}
	d.Box(Rect{x, y, side, side}, paint)
	if ticked {
		d.Icon(x+side/2, y+side/2, tick, look.OnAccent)
	} else if dashed {
		d.Icon(x+side/2, y+side/2, dash, look.OnAccent)
	}
}

// Copy adds a small Copy button that ends at right, and returns its area. It reads "Copied" from when it is
// pressed until the pointer or the keyboard moves on.
func (d *Drawing) Copy(right, y float32, do func()) Rect {
	style, label, done := Detail(), words.T("Copy"), words.T("Copied")
	width := look.Px(max(style.ruler().Width(label), style.ruler().Width(done))) + 12
	r := Rect{right - width, y, width, look.Scaled(22)}
	d.Spot(r, y, Rounded(nil, 6), do, func() {
		d.add(mark{kind: textMark, Rect: r, text: label, done: done, style: style})
	})
	return r
}

// Partial adds the note that goes under text that was cut, and returns its height.
func (d *Drawing) Partial(x, y, width float32) float32 {
	note := Span{Text: words.T("This is long, so it is shown in part. Copy gives all of it."), Style: Detail()}
	return 4 + d.Text(Flow{X: x, Y: y + 4, Width: width}, note).Height
}

// Code adds a listing in a box as wide as r, under a caption and a Copy button, and returns its height.
func (d *Drawing) Code(r Rect, caption, code string, onCopy func(string)) float32 {
	const pad = 10
	paint := Rounded(look.Color(look.Sidebar), look.Radius)
	paint.Stroke = look.Color(look.Line)
	resize := d.Box(r, paint)
	button := d.Copy(r.X+r.W-4, r.Y+4, func() { onCopy(code) })
	flow := Flow{X: r.X + pad, Y: button.Y + button.H, Width: r.W - 2*pad, Lines: maxCodeLines, Exact: true}
	text := Span{Text: code, Style: Mono()}
	if whole, _ := Measure(text); caption == "" && flow.X+whole < button.X {
		flow.Y = button.Y + look.Px((button.H-text.Style.Leading())/2)
	}
	d.Label(Rect{flow.X, button.Y, button.X - flow.X, button.H}, caption, Detail())
	extent := d.Text(flow, text)
	bottom := flow.Y + extent.Height
	if extent.Cut {
		bottom += d.Partial(flow.X, bottom, flow.Width)
	}
	r.H = bottom + 7 - r.Y
	resize(r)
	return r.H
}
