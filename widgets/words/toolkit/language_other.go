//go:build !windows

package toolkit

// displayLanguage returns nothing where Fyne's locale is that language.
func displayLanguage() string { return "" }
