package kit

import (
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"tickmark/widgets/look"
)

// Shape is a small drawing: SVG elements in a box of 20 by 20. They are outlined in the Icon's
// colour unless they say otherwise; %[1]s stands for that colour and %[2]s for the background's.
type Shape struct{ Name, SVG string }

// The shapes of the basic controls.
var (
	ShapeDown    = Shape{"down", `<path d="M6.5 7.5h7L10 14z" fill="%[1]s" stroke="none"/>`}
	ShapeRight   = Shape{"right", `<path d="M7.5 6.5v7L14 10z" fill="%[1]s" stroke="none"/>`}
	ShapeBack    = Shape{"back", `<path d="M12 5.5L7.5 10l4.5 4.5"/>`}
	ShapeForward = Shape{"forward", `<path d="M8 5.5l4.5 4.5L8 14.5"/>`}
	ShapeClose   = Shape{"close", `<path d="M6.5 6.5l7 7M13.5 6.5l-7 7"/>`}

	shapeBox     = Shape{"box", `<rect x="2.75" y="2.75" width="14.5" height="14.5" rx="3.5" ry="3.5" fill="%[2]s"/>`}
	shapeBoxOn   = Shape{"box-on", `<rect x="2.75" y="2.75" width="14.5" height="14.5" rx="3.5" ry="3.5" fill="%[1]s"/><path d="M6 10.3l2.7 2.7L14 7.3" stroke="%[2]s" stroke-width="2"/>`}
	shapeBoxSome = Shape{"box-some", `<rect x="2.75" y="2.75" width="14.5" height="14.5" rx="3.5" ry="3.5" fill="%[1]s"/><path d="M6.5 10h7" stroke="%[2]s" stroke-width="2"/>`}
	shapeRadio   = Shape{"radio", `<circle cx="10" cy="10" r="7.25" fill="%[2]s"/>`}
	shapeRadioOn = Shape{"radio-on", `<circle cx="10" cy="10" r="7.25" fill="%[2]s"/><circle cx="10" cy="10" r="3.25" fill="%[1]s"/>`}
)

// IconSize returns the width and height of an Icon.
func IconSize() float32 { return look.Scaled(20) }

// Icon draws a Shape in one of the theme's colours. The zero Shape draws nothing.
type Icon struct {
	Base
	shape Shape
	ink   fyne.ThemeColorName
	image canvas.Image
}

// NewIcon returns an empty Icon.
func NewIcon() *Icon {
	i := &Icon{}
	i.Init(i, &i.image)
	return i
}

// Set replaces the shape and its colour.
func (i *Icon) Set(shape Shape, ink fyne.ThemeColorName) {
	if shape != i.shape || ink != i.ink {
		i.shape, i.ink = shape, ink
		i.Rearrange()
	}
}

// Arrange implements Arranger.
func (i *Icon) Arrange(size fyne.Size) {
	ShowIf(&i.image, i.shape.Name != "")
	if i.shape.Name == "" {
		return
	}
	i.image.Resize(size)
	ink, ground := hex(i.ink), hex(look.Background)
	// Fyne keeps drawn pictures by name.
	name := i.shape.Name + ink + ground + ".svg"
	if i.image.Resource != nil && i.image.Resource.Name() == name {
		return
	}
	svg := fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">`+
		`<g fill="none" stroke="%[1]s" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">`+
		i.shape.SVG+`</g></svg>`, ink, ground)
	i.image.Resource = fyne.NewStaticResource(name, []byte(svg))
	i.image.Refresh()
}

func hex(name fyne.ThemeColorName) string {
	c := color.NRGBAModel.Convert(look.Color(name)).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
