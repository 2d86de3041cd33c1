package look

import (
	"image"
	"reflect"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
)

func drawn(text string, px, scale float32, style fyne.TextStyle) image.Image {
	line := &canvas.Text{Text: text, TextSize: px, TextStyle: style, Color: Color(Text)}
	line.Resize(line.MinSize())
	c := software.NewCanvas()
	c.SetContent(container.NewWithoutLayout(line))
	c.SetScale(scale)
	c.Resize(fyne.NewSize(60, 50))
	return c.Capture()
}

func TestUnderscoresShowAtEverySize(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(New(Light, 1))
	for _, style := range []fyne.TextStyle{{Monospace: true}, {}} {
		for _, first := range []string{"a", "実"} {
			for px := float32(10); px <= 21; px++ {
				for _, scale := range []float32{1, 1.25, 1.5, 2} {
					if reflect.DeepEqual(drawn(first+"_", px, scale, style), drawn(first+" ", px, scale, style)) {
						t.Errorf("no underscore after %s at %v px times %v in %+v", first, px, scale, style)
					}
				}
			}
		}
	}
}
