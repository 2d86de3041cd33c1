package look

import (
	_ "embed"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The files are cut from Inter by fonts/subset.py. Their licence is fonts/LICENSE.txt.
var (
	//go:embed fonts/Inter-Regular.otf
	regularData []byte
	//go:embed fonts/Inter-SemiBold.otf
	semiBoldData []byte
	//go:embed fonts/Inter-Italic.otf
	italicData []byte
	//go:embed fonts/Inter-SemiBoldItalic.otf
	semiBoldItalicData []byte

	regular        = fyne.NewStaticResource("Inter-Regular.otf", regularData)
	semiBold       = fyne.NewStaticResource("Inter-SemiBold.otf", semiBoldData)
	italic         = fyne.NewStaticResource("Inter-Italic.otf", italicData)
	semiBoldItalic = fyne.NewStaticResource("Inter-SemiBoldItalic.otf", semiBoldItalicData)
)

// Font returns Inter, with semibold for bold, and Fyne's own fonts for code and symbols.
func (t *Theme) Font(style fyne.TextStyle) fyne.Resource {
	switch {
	case style.Monospace:
		return mono()
	case style.Symbol:
		return theme.DefaultTheme().Font(style)
	case style.Bold && style.Italic:
		return semiBoldItalic
	case style.Bold:
		return semiBold
	case style.Italic:
		return italic
	}
	return regular
}
