package history

import (
	"runtime/debug"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tickmark/tracker"
)

// Index makes a job findable by its title, folder, messages, tasks, replies and file names.
func (s *Store) Index(id, title string, job *tracker.Job) error {
	var words strings.Builder
	seen := map[string]bool{}
	add := func(texts ...string) {
		for _, text := range texts {
			for word := range strings.FieldsFuncSeq(text, isSeparator) {
				if !seen[word] {
					seen[word] = true
					words.WriteString(separate(word) + "\n")
				}
			}
		}
	}
	add(title, job.Folder[strings.LastIndexAny(job.Folder, `/\`)+1:])
	for passage := range passages(job) {
		add(passage.Text)
	}
	if words.Len() > largeRow {
		debug.FreeOSMemory() // SQLite is about to take ten times that, and cannot use what Go has to spare.
	}
	return s.exec(`INSERT OR REPLACE INTO search (rowid, words) SELECT number, ? FROM jobs WHERE id = ?`, words.String(), id)
}

// Search returns the ids of the jobs in which every word of a query starts a word.
func (s *Store) Search(query string) ([]string, error) {
	var phrases []string
	for word := range strings.FieldsFuncSeq(query, isSeparator) {
		if strings.ContainsFunc(word, inWord) {
			phrases = append(phrases, `"`+strings.ReplaceAll(separate(word), `"`, `""`)+`"*`)
		}
	}
	if len(phrases) == 0 {
		return nil, nil
	}
	return collect(s.reads, whole[string],
		`SELECT id FROM search JOIN jobs ON number = search.rowid WHERE search MATCH ?`, strings.Join(phrases, " "))
}

// isSeparator reports whether a character stands between two words. A slash does, so that a folder of many files is indexed once.
func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == '/' || r == '\\' || r == 0 }

// unaccented drops the accents of Greek and Cyrillic too, where SQLite drops only those of Latin.
func unaccented(r rune) rune {
	if r >= 0x300 && r <= 0x36f {
		return -1
	}
	return r
}

// separate makes a word of each character of the scripts that use no spaces, so that any run of
// them can be found as a phrase.
func separate(word string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(strings.Map(unaccented, norm.NFKD.String(word))) {
		if unspaced(r) {
			out.WriteString(" " + string(r) + " ")
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func unspaced(r rune) bool {
	return r == 'ー' || r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
