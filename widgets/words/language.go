package words

import (
	"cmp"
	"embed"
	"encoding/json"
	"sync/atomic"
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
	// sentences is keyed by the English. It is our own table because Fyne's cannot be read during a
	// switch, and counts by the rules of the system's language rather than the chosen one.
	sentences map[string]string
}

var (
	english   = language{singular: true, comma: ", ", space: " "}
	languages = map[string]language{"en": english, "es": english, "ja": {comma: "、"}}
	inUse     atomic.Pointer[language]
)

func current() *language { return cmp.Or(inUse.Load(), &english) }

// Use switches to the language with a code such as "es", and returns its code. English stands in for any
// that we lack.
func Use(code string) string {
	l, ok := languages[code]
	if !ok || code == "en" {
		inUse.Store(&english)
		return "en"
	}
	l.sentences = sentences(code)
	inUse.Store(&l)
	return code
}

// ForToolkit returns a language's words for Fyne's own menus and dialogs.
func ForToolkit(code string) []byte { return file("fyne." + code) }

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
