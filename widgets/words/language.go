package words

import (
	"cmp"
	"embed"
	"encoding/json"
	"strings"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
)

// Each language has CODE.json for our sentences and fyne.CODE.json for Fyne's own menus and dialogs.
//
//go:embed translations
var translations embed.FS

// language is never changed once it is in use.
type language struct {
	// singular is set if a count of one has a form of its own.
	singular bool
	// comma goes between names, and space between sentences.
	comma, space string
	// sentences is keyed by the English. It is our own table because lang's cannot be read during a
	// switch, and counts by the rules of the system's language rather than the chosen one.
	sentences map[string]string
}

var (
	english   = language{singular: true, comma: ", ", space: " "}
	languages = map[string]language{"en": english, "es": english, "ja": {comma: "、"}}
	inUse     atomic.Pointer[language]
)

func current() *language { return cmp.Or(inUse.Load(), &english) }

// Use switches to the language with a code such as "es" or, given none, to the system's. English
// stands in for any that we lack. It belongs to the UI thread.
func Use(code string) {
	locale := lang.SystemLocale()
	if locale == "und" { // The C locale, in which Fyne speaks English.
		locale = "en"
	}
	system, _, _ := strings.Cut(locale.String(), "-")
	code = cmp.Or(code, system)
	if _, ok := languages[code]; !ok {
		code = "en"
	}
	if code == "en" && system == "en" && inUse.Load() == nil {
		return
	}
	l := languages[code]
	if code != "en" {
		l.sentences = sentences(code)
	}
	inUse.Store(&l)
	// Fyne only ever looks under the system's locale, so the chosen language is filed there.
	if err := lang.AddTranslationsForLocale(file("fyne."+code), fyne.Locale(locale.LanguageString())); err != nil {
		fyne.LogError("Fyne's own dialogs keep their language", err)
	}
}

func sentences(code string) (table map[string]string) {
	if err := json.Unmarshal(file(code), &table); err != nil {
		panic(err) // The file is part of the program.
	}
	return table
}

func file(name string) []byte {
	data, err := translations.ReadFile("translations/" + name + ".json")
	if err != nil {
		panic(err) // The file is part of the program.
	}
	return data
}
