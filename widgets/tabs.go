package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/textlayout"
)

// tabPad is the room at each side of a tab's label, where its focus ring goes.
const tabPad = 6

// Tabs is a row of underlined tabs. The Left and Right keys move along it.
type Tabs struct {
	kit.Base
	OnSelected func(index int)

	tabs            pool[*tab]
	selected        int
	rule, underline *kit.Surface
}

// NewTabs returns an empty row.
func NewTabs() *Tabs {
	t := &Tabs{rule: kit.NewSurface(kit.Paint{Fill: look.Line}), underline: kit.NewSurface(kit.Paint{Fill: look.Accent})}
	t.Init(t)
	return t
}

// Set replaces the labels and the selected one.
func (t *Tabs) Set(labels []string, selected int) {
	moved := t.selected != selected
	t.selected = selected
	t.Batch(func() {
		tabs := t.tabs.fill(len(labels), newTab, func(i int, w *tab) {
			w.label.SetText(labels[i])
			w.OnTapped = func() { callWith(t.OnSelected, i) }
		})
		t.SetChildren(append(tabs, t.rule, t.underline)...)
		if moved {
			t.Changed()
		}
	})
}

// CatchKey implements kit.KeyCatcher.
func (t *Tabs) CatchKey(key fyne.KeyName) bool {
	next := t.selected + 1
	if key == fyne.KeyLeft {
		next = t.selected - 1
	} else if key != fyne.KeyRight {
		return false
	}
	if next >= 0 && next < len(t.tabs) {
		t.TakeFocus(t.tabs[next])
		callWith(t.OnSelected, next)
	}
	return true
}

// HeightFor implements kit.Fitter.
func (t *Tabs) HeightFor(float32) float32 { return bodyLine() + 15 }

// restyle sets the labels in a size, and returns their width and that of the selected one.
func (t *Tabs) restyle(size look.Size) (all, selected float32) {
	for i, w := range t.tabs {
		style := kit.Style{Size: size, Color: look.Quiet}
		if i == t.selected {
			style = kit.Style{Size: size, Bold: true}
		}
		w.label.Set(w.label.Text(), style)
		if all += w.label.Width(); i == t.selected {
			selected = w.label.Width()
		}
	}
	return all, selected
}

// sizeFor returns small print if the labels would not fit otherwise, whichever is selected.
func (t *Tabs) sizeFor(width float32) look.Size {
	for _, w := range t.tabs {
		width -= textlayout.Width(styleStrong.Span(w.label.Text())) + 2*tabPad
	}
	if width < -2*tabPad {
		return look.SizeDetail
	}
	return look.SizeBody
}

// Arrange implements kit.Arranger. Labels that still do not fit are cut, the selected one last.
func (t *Tabs) Arrange(size fyne.Size) {
	labels, kept := t.restyle(t.sizeFor(size.Width))
	kept = min(kept, size.Width/2)
	gaps := float32(max(len(t.tabs)-1, 1))
	space := min(max((size.Width-labels)/gaps, 2*tabPad), 20)
	share := min(1, (size.Width-gaps*space-kept)/max(labels-kept, 1))
	kit.ShowIf(t.underline, kept > 0)
	var x float32
	for i, w := range t.tabs {
		width := look.Px(w.label.Width() * share)
		if i == t.selected {
			width = max(width, kept)
			kit.Place(t.underline, x, size.Height-3, width, 2)
		}
		kit.Place(w, x-tabPad, 0, width+2*tabPad, size.Height-3)
		x += width + space
	}
	kit.Place(t.rule, 0, size.Height-1, size.Width, 1)
}

type tab struct {
	kit.Control
	face  *kit.Surface
	label *kit.Text
}

func newTab() *tab {
	t := &tab{face: kit.NewSurface(kit.Paint{}), label: kit.NewText("", kit.Style{})}
	t.Init(t, t.face, t.label)
	return t
}

func (t *tab) Arrange(size fyne.Size) {
	t.face.Set(t.FlatPaint())
	kit.Place(t.face, 0, 0, size.Width, bodyLine()+8)
	kit.Place(t.label, tabPad, 4, size.Width-2*tabPad, bodyLine())
}
