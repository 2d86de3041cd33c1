package widgets

import (
	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// gap is the space between neighbouring controls.
const gap = 10

var (
	styleStrong     = kit.Style{Bold: true}
	styleWrapped    = kit.Style{Wrap: true}
	styleEmpty      = kit.Style{Color: look.Quiet, Wrap: true}
	styleDetail     = kit.Style{Size: look.SizeDetail, Color: look.Quiet}
	styleNote       = kit.Style{Size: look.SizeDetail, Color: look.Quiet, Wrap: true}
	styleGroupTitle = kit.Style{Size: look.SizeDetail, Color: look.Quiet, Bold: true}
)

func inTone(style kit.Style, tone show.Tone) kit.Style {
	style.Color = look.Ink(tone)
	return style
}

func bodyLine() float32   { return look.SizeBody.LineHeight() }
func detailLine() float32 { return look.SizeDetail.LineHeight() }

// withGap returns the room that a part takes with the gap above it.
func withGap(height float32) float32 {
	if height == 0 {
		return 0
	}
	return height + gap
}
