package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
)

// splitLine has one text at the left and one at the right, or the second under the first when both
// do not fit.
type splitLine struct {
	kit.Base
	first, second *kit.Text
}

func newSplitLine(first, second *kit.Text) *splitLine {
	l := &splitLine{first: first, second: second}
	l.Init(l, first, second)
	return l
}

func (l *splitLine) stacked(width float32) bool { return l.first.Width()+gap+l.second.Width() > width }

func (l *splitLine) HeightFor(width float32) float32 {
	if l.stacked(width) {
		return l.first.HeightFor(width) + l.second.HeightFor(width)
	}
	return max(l.first.HeightFor(width), l.second.HeightFor(width))
}

func (l *splitLine) Arrange(size fyne.Size) {
	first := l.first.HeightFor(size.Width)
	kit.Place(l.first, 0, 0, size.Width, first)
	if l.stacked(size.Width) {
		kit.Place(l.second, 0, first, size.Width, size.Height-first)
	} else {
		kit.Place(l.second, size.Width-l.second.Width(), 0, l.second.Width(), size.Height-1)
	}
}
