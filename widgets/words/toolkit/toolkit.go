// Package toolkit keeps our words and Fyne's in one language.
package toolkit

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"tickmark/widgets/words"
)

// translated is set once Fyne has been given words of ours.
var translated bool

// Use switches to the language with a code such as "es" or, given none, to the system's. It belongs to
// the UI thread.
func Use(code string) {
	locale := lang.SystemLocale()
	if locale == "und" { // The C locale, in which Fyne speaks English.
		locale = "en"
	}
	system, _, _ := strings.Cut(locale.String(), "-")
	if code = words.Use(cmp.Or(code, displayLanguage(), system)); code == "en" && system == "en" && !translated {
		return
	}
	translated = true
	// Fyne only ever looks under the system's locale, so the chosen language is filed there.
	if err := lang.AddTranslationsForLocale(words.ForToolkit(code), fyne.Locale(locale.LanguageString())); err != nil {
		fyne.LogError("Fyne's own menus keep their language", err)
	}
}
