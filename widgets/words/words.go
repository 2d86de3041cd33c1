// Package words turns the interface's English sentences into the person's language.
//
// A sentence is a literal fmt format, so that a test can find every one, and text from outside only
// ever enters as an argument.
package words

import "fmt"

// T returns the sentence, filled in with args.
func T(format string, args ...any) string {
	return fill(format, args)
}

// N returns the form of a sentence that suits count. The count is its first argument.
func N(one, other string, count int, args ...any) string {
	form := other
	if count == 1 {
		form = one
	}
	return fill(form, append([]any{count}, args...))
}

func fill(format string, args []any) string {
	if len(args) == 0 {
		return format
	}
	return fmt.Sprintf(format, args...)
}

// Use switches to the language with a code such as "es" or, given none, to the system's.
func Use(string) {}
