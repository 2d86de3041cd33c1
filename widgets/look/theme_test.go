package look

import (
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
)

func luminance(c color.Color) float64 {
	linear := func(v uint32) float64 {
		s := float64(v) / 0xffff
		if s <= 0.04045 {
			return s / 12.92
		}
		return math.Pow((s+0.055)/1.055, 2.4)
	}
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func TestTextMeetsWCAGAA(t *testing.T) {
	grounds := []fyne.ThemeColorName{Background, Sidebar, AccentTint, AttentionTint, RemovedTint, AddedTint}
	inks := []fyne.ThemeColorName{Text, Quiet, Accent, Attention, Removed, Added}
	pairs := [][2]fyne.ThemeColorName{{OnAccent, Accent}, {OnAccent, AccentHover}, {Text, theme.ColorNameMenuBackground}}
	for _, ground := range grounds {
		for _, ink := range inks {
			pairs = append(pairs, [2]fyne.ThemeColorName{ink, ground})
		}
	}
	for _, variant := range []Variant{Light, Dark} {
		th := New(variant, 1)
		for _, pair := range pairs {
			a, b := luminance(th.Color(pair[0], 0))+0.05, luminance(th.Color(pair[1], 0))+0.05
			if ratio := max(a, b) / min(a, b); ratio < 4.5 {
				t.Errorf("variant %d: %s on %s has contrast %.2f", variant, pair[0], pair[1], ratio)
			}
		}
	}
}

func TestOnlySystemFollowsTheDesktop(t *testing.T) {
	for variant, follows := range map[Variant]bool{System: true, Light: false, Dark: false} {
		th := New(variant, 1)
		if differs := th.Color(Text, theme.VariantDark) != th.Color(Text, theme.VariantLight); differs != follows {
			t.Errorf("variant %d follows the desktop: %v", variant, differs)
		}
	}
}

func TestTextScaleGivesWholeSizesWithinLimits(t *testing.T) {
	app := test.NewTempApp(t)
	for scale, want := range map[float32]float32{0: 14, 1: 14, 1.15: 16, 0.1: 11, 9: 21} {
		app.Settings().SetTheme(New(Light, scale))
		if Body() != want || theme.TextSize() != want {
			t.Errorf("scale %v gives %v and %v, want %v", scale, Body(), theme.TextSize(), want)
		}
	}
}
