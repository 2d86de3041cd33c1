// Package words turns the interface's English sentences into the person's language.
//
// A sentence is a literal fmt format, so that a test can find every one, and text from outside only
// ever enters as an argument. Everything may be called from any goroutine.
package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// T returns the sentence, filled in with args.
func T(format string, args ...any) string {
	return current().fill(format, args)
}

// N returns the form of a sentence that suits count. The count is its first argument.
func N(one, other string, count int, args ...any) string {
	l, form := current(), other
	if count == 1 && l.singular {
		form = one
	}
	return l.fill(form, append([]any{count}, args...))
}

// List joins names with the language's comma.
func List(names []string) string { return strings.Join(names, current().comma) }

// Sentences joins those that are not empty into a paragraph.
func Sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(all), func(s string) bool { return s == "" }), current().space)
}

func (l *language) fill(format string, args []any) string {
	format = cmp.Or(l.sentences[format], format)
	if len(args) == 0 {
		return format
	}
	return fmt.Sprintf(format, args...)
}
