package look

import "math"

// Radius is the rounding of corners.
const Radius float32 = 8

// Size is a step on the scale of text sizes.
type Size int

// The text sizes: 14, 12, 16, 20 and 26 px before the person's text scale.
const (
	SizeBody Size = iota
	SizeDetail
	SizeHeading
	SizeTitle
	SizeDisplay
)

var sizes = [...]float32{14, 12, 16, 20, 26}

// Px returns the size at the present text scale.
func (s Size) Px() float32 { return Scaled(sizes[s]) }

// LineHeight returns the distance between lines of text of this size.
func (s Size) LineHeight() float32 { return Leading(s.Px()) }

// Leading returns the distance between lines of text of any size.
func Leading(px float32) float32 { return Px(px * 10 / 7) }

// Body returns the size of ordinary text.
func Body() float32 { return SizeBody.Px() }

// Detail returns the size of small print.
func Detail() float32 { return SizeDetail.Px() }

// Scaled returns a length that must grow with the text, such as a row's height.
func Scaled(px float32) float32 { return current().scaled(px) }

// scaled keeps to whole pixels, because Fyne spaces letters for the next whole size up.
func (t *Theme) scaled(px float32) float32 { return Px(px * t.textScale) }

// Px rounds a length to whole pixels, which keeps thin lines sharp.
func Px(length float32) float32 { return float32(math.Round(float64(length))) }
