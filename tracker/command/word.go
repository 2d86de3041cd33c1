package command

import (
	"path"
	"strings"
)

// A word is an argument after expansion. What is not literal in it is held as one of the control
// characters below, so words are joined and cut like any string. Source text that holds one of
// them is refused.
type word string

const (
	anyRun     = "\x01" // A live *.
	anyOne     = "\x02" // A live ?.
	classOpen  = "\x03" // A live [.
	classClose = "\x04" // A live ].
	anyText    = "\x06" // Any text, within one argument.
	anyWords   = "\x07" // Any text, as any number of arguments.

	wildcards = anyRun + anyOne + classOpen + classClose
	marks     = wildcards + anyText + anyWords
	anyDepth  = anyRun + anyRun
)

func (a word) has(chars string) bool { return strings.ContainsAny(string(a), chars) }
func (a word) literal() bool         { return !a.has(marks) }
func (a word) unknown() bool         { return a.has(anyText + anyWords) }
func (a word) base() word            { return word(path.Base(string(a))) }

func (a word) numeric() bool { return a != "" && strings.Trim(string(a), digits) == "" }

// mayBeOption reports whether the unknown part of the word could make an option of it.
func (a word) mayBeOption() bool {
	return a.has(anyWords) || a.unknown() && (a[0] == '-' || a[:1] == anyText)
}

// String gives the word with its marks spelled as wildcards.
func (a word) String() string { return a.spell("") }

// pattern gives the word as a doublestar pattern.
func (a word) pattern() string { return a.spell(`*?[]{}\`) }

func (a word) spell(escaped string) string {
	var b strings.Builder
	for i := range len(a) {
		c := a[i]
		if mark := strings.IndexByte(marks, c); mark >= 0 {
			b.WriteByte("*?[]**"[mark])
			continue
		}
		if strings.IndexByte(escaped, c) >= 0 {
			b.WriteByte('\\')
		}
		b.WriteByte(c)
	}
	return b.String()
}

// unquoted reads text in which wildcards are live and a backslash escapes.
func unquoted(text string) word {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			b.WriteByte(text[i])
		case c == '*':
			b.WriteString(anyRun)
		case c == '?':
			b.WriteString(anyOne)
		case c == '[' && text != "[":
			class, _, closed := strings.Cut(text[i+1:], "]")
			members := strings.TrimPrefix(class, "!")
			if !closed || members == "" || strings.Trim(members, letters+digits+"-_") != "" {
				return anyWords
			}
			b.WriteString(classOpen + class + classClose)
			i += len(class) + 1
		default:
			b.WriteByte(c)
		}
	}
	return word(b.String())
}

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
)

// readable reports whether src is short enough, and free of marks and of characters that the
// parser and a real shell read differently.
func readable(src string) bool {
	return len(src) <= maxSource && !strings.ContainsAny(src, marks+"\x00\r")
}

// operandNames spells the known words that are not options.
func operandNames(args []word) []string {
	var names []string
	for _, a := range args {
		if a != "" && a[0] != '-' && !a.unknown() {
			names = append(names, a.String())
		}
	}
	return names
}
