package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tickmark/widgets/show"
)

// The colour tokens. A tint is the surface that its namesake is written on.
const (
	Background    fyne.ThemeColorName = "tickmark.background"
	Sidebar       fyne.ThemeColorName = "tickmark.sidebar"
	Line          fyne.ThemeColorName = "tickmark.line"
	Text          fyne.ThemeColorName = "tickmark.text"
	Quiet         fyne.ThemeColorName = "tickmark.quiet"
	Accent        fyne.ThemeColorName = "tickmark.accent"
	AccentTint    fyne.ThemeColorName = "tickmark.accentTint"
	OnAccent      fyne.ThemeColorName = "tickmark.onAccent"
	Attention     fyne.ThemeColorName = "tickmark.attention"
	AttentionTint fyne.ThemeColorName = "tickmark.attentionTint"
	Removed       fyne.ThemeColorName = "tickmark.removed"
	RemovedTint   fyne.ThemeColorName = "tickmark.removedTint"
	Added         fyne.ThemeColorName = "tickmark.added"
	AddedTint     fyne.ThemeColorName = "tickmark.addedTint"

	// AccentHover fills a primary button under the pointer.
	AccentHover fyne.ThemeColorName = "tickmark.accentHover"
	// AccentSoft fills the part of a progress bar that is under way. It never carries text.
	AccentSoft fyne.ThemeColorName = "tickmark.accentSoft"
	// Hover is a translucent wash over whatever is under the pointer.
	Hover fyne.ThemeColorName = "tickmark.hover"
	// Scrim dims the window behind a sheet.
	Scrim fyne.ThemeColorName = "tickmark.scrim"
)

// shades holds a colour's light and dark values as 0xRRGGBBAA.
type shades struct{ light, dark uint32 }

var palette = map[fyne.ThemeColorName]shades{
	Background:    {0xffffffff, 0x171a19ff},
	Sidebar:       {0xf5f5f2ff, 0x1f2322ff},
	Line:          {0xe4e4dfff, 0x313735ff},
	Text:          {0x1c1f1eff, 0xe9eceaff},
	Quiet:         {0x646b68ff, 0x9aa39fff},
	Accent:        {0x0f766eff, 0x4fd1c0ff},
	AccentTint:    {0xe3f3f0ff, 0x17332fff},
	OnAccent:      {0xffffffff, 0x06231fff},
	Attention:     {0x9a5b00ff, 0xf2b755ff},
	AttentionTint: {0xfdf3dfff, 0x352a14ff},
	Removed:       {0xb42318ff, 0xff8f85ff},
	RemovedTint:   {0xfdecebff, 0x3a1f1cff},
	Added:         {0x177245ff, 0x6fd39bff},
	AddedTint:     {0xe6f5ecff, 0x183224ff},
	AccentHover:   {0x0c635cff, 0x72dccdff},
	AccentSoft:    {0x9fc8c5ff, 0x2d635cff},
	Hover:         {0x1c1f1e0a, 0xe9ecea0d},
	Scrim:         {0x1c1f1e59, 0x00000099},

	theme.ColorNameFocus:               {0x0f766e2e, 0x4fd1c033},
	theme.ColorNameHover:               {0x0f766e24, 0x4fd1c02e},
	theme.ColorNameSelection:           {0x0f766e40, 0x4fd1c04d},
	theme.ColorNameScrollBar:           {0x646b6899, 0x9aa39f99},
	theme.ColorNameScrollBarBackground: {},
	theme.ColorNameShadow:              {0x1c1f1e26, 0x00000066},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x272c2aff},
}

// roles gives Fyne's own widgets, such as menus and its file dialog, our colours.
var roles = map[fyne.ThemeColorName]fyne.ThemeColorName{
	theme.ColorNameBackground:          Background,
	theme.ColorNameButton:              Sidebar,
	theme.ColorNameDisabled:            Quiet,
	theme.ColorNameDisabledButton:      Sidebar,
	theme.ColorNameError:               Removed,
	theme.ColorNameForegroundOnPrimary: OnAccent,
	theme.ColorNameHeaderBackground:    Sidebar,
	theme.ColorNameHyperlink:           Accent,
	theme.ColorNameInputBackground:     Background,
	theme.ColorNameInputBorder:         Line,
	theme.ColorNameOverlayBackground:   Background,
	theme.ColorNamePlaceHolder:         Quiet,
	theme.ColorNamePrimary:             Accent,
	theme.ColorNameSeparator:           Line,
	theme.ColorNameSuccess:             Added,
	theme.ColorNameWarning:             Attention,
}

func (s shades) in(dark bool) color.Color {
	v := s.light
	if dark {
		v = s.dark
	}
	return color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}
}

// withLegibleShortcuts makes an opaque colour imperceptibly less so. For a menu's shortcuts Fyne takes
// the low byte of 95% of the alpha, which is 20% for an opaque colour and 100% for this one.
func withLegibleShortcuts(c color.Color) color.Color {
	r, g, b, _ := c.RGBA()
	return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 0xffca}
}

// Color returns a token's colour in the running app's theme. The empty name is transparent.
func Color(name fyne.ThemeColorName) color.Color {
	if name == "" {
		return color.Transparent
	}
	return current().Color(name, fyne.CurrentApp().Settings().ThemeVariant())
}

// Ink returns the colour of text in a tone.
func Ink(t show.Tone) fyne.ThemeColorName {
	return [...]fyne.ThemeColorName{Quiet, Accent, Attention, Removed, Added}[t]
}

// Tint returns the colour of a surface in a tone.
func Tint(t show.Tone) fyne.ThemeColorName {
	return [...]fyne.ThemeColorName{Sidebar, AccentTint, AttentionTint, RemovedTint, AddedTint}[t]
}
