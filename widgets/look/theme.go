// Package look is Tickmark's theme: its colours in light and dark, its text sizes and its fonts.
//
// The functions that take no Theme read the one that the running app has set, so widgets that call
// them while laying out follow a change of theme or text size.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Variant chooses between the light and the dark colours.
type Variant int

// The variants. System follows the desktop's setting.
const (
	System Variant = iota
	Light
	Dark
)

// The text scales that the layouts are made for.
const (
	minTextScale = 0.8
	maxTextScale = 1.5
)

// Theme is the fyne.Theme of the app.
type Theme struct {
	variant   Variant
	textScale float32
}

var standard = &Theme{textScale: 1}

// New returns a theme. A text scale of 1 gives 14 px text, as does 0; others are held between 0.8
// and 1.5.
func New(variant Variant, textScale float32) *Theme {
	if !(textScale > 0) {
		textScale = 1
	}
	return &Theme{variant: variant, textScale: min(max(textScale, minTextScale), maxTextScale)}
}

func current() *Theme {
	if t, ok := fyne.CurrentApp().Settings().Theme().(*Theme); ok {
		return t
	}
	return standard
}

func (t *Theme) dark(system fyne.ThemeVariant) bool {
	return t.variant == Dark || t.variant == System && system == theme.VariantDark
}

// Color returns the colour of one of our tokens or of Fyne's.
func (t *Theme) Color(name fyne.ThemeColorName, system fyne.ThemeVariant) color.Color {
	if name == theme.ColorNameForeground {
		return withLegibleShortcuts(t.Color(Text, system))
	}
	if token, ok := roles[name]; ok {
		name = token
	}
	if s, ok := palette[name]; ok {
		return s.in(t.dark(system))
	}
	if t.dark(system) {
		return theme.DefaultTheme().Color(name, theme.VariantDark)
	}
	return theme.DefaultTheme().Color(name, theme.VariantLight)
}

// Icon returns Fyne's own icon.
func (t *Theme) Icon(name fyne.ThemeIconName) fyne.Resource {
	return theme.DefaultTheme().Icon(name)
}

// Size returns the sizes that Fyne's own widgets use.
func (t *Theme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return t.scaled(sizes[SizeBody])
	case theme.SizeNameCaptionText:
		return t.scaled(sizes[SizeDetail])
	case theme.SizeNameSubHeadingText:
		return t.scaled(sizes[SizeHeading])
	case theme.SizeNameHeadingText:
		return t.scaled(sizes[SizeTitle])
	case theme.SizeNameInnerPadding:
		return 6
	case theme.SizeNameInputRadius:
		return Radius
	case theme.SizeNameScrollBar:
		return 10
	}
	return theme.DefaultTheme().Size(name)
}

// State is all that decides how things are drawn. What was laid out under another State is stale.
type State struct {
	dark      bool
	textScale float32
}

// Now returns the State of the running app.
func Now() State {
	t := current()
	return State{dark: t.dark(fyne.CurrentApp().Settings().ThemeVariant()), textScale: t.textScale}
}
