package kit

import (
	"slices"

	"fyne.io/fyne/v2"
)

// Flow is a row of controls that wraps. Its trailing controls keep to the right, and move to a new
// line together.
type Flow struct {
	Base
	gap     float32
	leading int
}

// NewFlow returns a Flow with leading controls only.
func NewFlow(gap float32, leading ...fyne.CanvasObject) *Flow {
	f := &Flow{gap: gap, leading: len(leading)}
	f.Init(f, leading...)
	return f
}

// Set replaces the controls.
func (f *Flow) Set(leading, trailing []fyne.CanvasObject) {
	moved := f.leading != len(leading)
	f.leading = len(leading)
	f.SetChildren(slices.Concat(leading, trailing)...)
	if moved {
		f.Changed()
	}
}

// Width returns the width that keeps every control on one line.
func (f *Flow) Width() float32 { return f.span(f.children) }

// WidthOf returns the width that an object would like: its Width if it has one, as text does.
func WidthOf(o fyne.CanvasObject) float32 {
	if w, ok := o.(interface{ Width() float32 }); ok {
		return w.Width()
	}
	return o.MinSize().Width
}

func (f *Flow) span(objects []fyne.CanvasObject) float32 {
	var total float32
	for _, o := range objects {
		if o.Visible() {
			total += WidthOf(o) + f.gap
		}
	}
	return max(0, total-f.gap)
}

type flowCell struct {
	object   fyne.CanvasObject
	x        float32
	size     fyne.Size
	trailing bool
}

type flowLine struct {
	cells       []flowCell
	end, height float32
}

func (f *Flow) lines(width float32) []flowLine {
	var lines []flowLine
	for i, o := range f.children {
		if !o.Visible() {
			continue
		}
		w := min(WidthOf(o), width)
		need := w
		if i == f.leading {
			need = f.span(f.children[i:])
		}
		if len(lines) == 0 || lines[len(lines)-1].end+f.gap+need > width {
			lines = append(lines, flowLine{end: -f.gap})
		}
		line := &lines[len(lines)-1]
		cell := flowCell{o, line.end + f.gap, fyne.NewSize(w, HeightFor(o, w)), i >= f.leading}
		line.cells = append(line.cells, cell)
		line.end, line.height = cell.x+w, max(line.height, cell.size.Height)
	}
	return lines
}

// HeightFor implements Fitter.
func (f *Flow) HeightFor(width float32) float32 {
	var total float32
	for _, line := range f.lines(width) {
		total += line.height + f.gap
	}
	return max(0, total-f.gap)
}

// Arrange implements Arranger.
func (f *Flow) Arrange(size fyne.Size) {
	var y float32
	for _, line := range f.lines(size.Width) {
		for _, c := range line.cells {
			if c.trailing {
				c.x += size.Width - line.end
			}
			Place(c.object, c.x, y+(line.height-c.size.Height)/2, c.size.Width, c.size.Height)
		}
		y += line.height + f.gap
	}
}
