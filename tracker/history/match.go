package history

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tickmark/tracker"
)

// Passage is a text of a job that a search looks through, and where it stands. It is an entry's, a task's, or
// the path of a changed file.
type Passage struct {
	Text string
	// Entry is -1 if it is not an entry's.
	Entry int
	Task  tracker.Key
	Path  string
}

// passages yields all that makes a job findable, but for its title and folder.
func passages(job *tracker.Job) iter.Seq[Passage] {
	return func(yield func(Passage) bool) {
		for i := range job.Entries.Len() {
			if entry := job.Entries.At(i); (entry.Kind == tracker.FromPerson || entry.Kind == tracker.FromClaude) && !yield(Passage{Text: entry.Text, Entry: i}) {
				return
			}
		}
		for _, key := range job.Rows {
			if task := job.Task(key); !yield(Passage{Text: task.Subject, Entry: -1, Task: key}) || !yield(Passage{Text: task.Description, Entry: -1, Task: key}) {
				return
			}
		}
		for _, key := range append(slices.Clone(job.Rows), tracker.NoTask, tracker.SeveralTasks) {
			for _, file := range job.Receipt(key).Net().Files {
				if !yield(Passage{file.Path, -1, key, file.Path}) || !yield(Passage{file.From, -1, key, file.Path}) {
					return
				}
			}
		}
	}
}

// Query is the words that are searched for. It finds them in a text as the index does.
type Query []string

// NewQuery reads what was typed.
func NewQuery(typed string) Query {
	return strings.FieldsFunc(typed, func(r rune) bool { return !inWord(r) && !unicode.IsMark(r) })
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func fold(text string) string {
	return strings.ToLower(strings.Map(unaccented, norm.NFKD.String(text)))
}

// Best returns the first passage of a job that holds the most of the words. It is not ok if none holds any.
func (q Query) Best(job *tracker.Job) (best Passage, ok bool) {
	most := 0
	for passage := range passages(job) {
		held, folded := 0, fold(passage.Text)
		for _, word := range q {
			if strings.Contains(folded, fold(word)) {
				if _, to := (Query{word}).In(passage.Text); to > 0 {
					held++
				}
			}
		}
		if held > most {
			best, most = passage, held
		}
		if most == len(q) {
			break
		}
	}
	return best, most > 0
}

// In returns the extent of the longest row of words in a text that the query's start, or zeros if there is none.
func (q Query) In(text string) (from, to int) {
	words := make([]string, len(q))
	for i, word := range q {
		words[i] = fold(word)
	}
	before, most := ' ', 0
	// The row is the matching words up to here, and found which of the query's they are.
	rowFrom, rowTo, found := 0, 0, map[int]bool{}
	for at, r := range text {
		if inWord(r) && at >= rowTo && most < len(q) && (!inWord(before) && !unicode.IsMark(before) || unspaced(r) || unspaced(before)) {
			word, length := longestStart(text[at:], words)
			if length == 0 || found[word] {
				clear(found)
			}
			if len(found) == 0 {
				rowFrom = at
			}
			if rowTo = at + length; length > 0 {
				found[word] = true
			}
			if len(found) > most {
				from, to, most = rowFrom, rowTo, len(found)
			}
		}
		before = r
	}
	return from, to
}

// longestStart returns which of some folded words a text starts with, and how much of it that takes up.
func longestStart(text string, words []string) (index, length int) {
	for i, word := range words {
		at := 0
		for rest, ok := word, true; ok && at < len(text); {
			_, size := utf8.DecodeRuneInString(text[at:])
			if rest, ok = strings.CutPrefix(rest, fold(text[at:at+size])); ok {
				at += size
			}
			if rest == "" && at > length {
				index, length = i, at
			}
		}
	}
	return index, length
}
