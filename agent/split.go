package agent

import (
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

// splitter takes one line apart, level by level. It keeps the first long strings that it has passed over, so that
// no later level has to find their ends again.
type splitter struct{ long []string }

// split calls each with the members of a JSON object, or with the items of a list and no name, and
// reports whether the text was whole. Most of a stream is tool output that nobody needs whole, so it
// leaps over strings and decodes none. Unlike gjson's check, it takes any depth of nesting.
func (s *splitter) split(text string, each func(name, raw string)) bool {
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return false
	}
	var name string
	depth, start := 0, 1
	for at := 0; at < len(text); at++ {
		switch b := text[at]; b {
		case '"':
			at = s.leap(text, at)
		case '{', '[':
			depth++
		case ':':
			if depth == 1 {
				name, start = strings.Trim(text[start:at], "\" \t"), at+1
			}
		case ',', '}', ']':
			if depth == 1 {
				each(name, strings.TrimSpace(text[start:at]))
				start = at + 1
			}
			if b != ',' {
				if depth--; depth == 0 {
					return at == len(text)-1
				}
			}
		}
	}
	if start < len(text) {
		each(name, text[start:]) // A line that was clipped still has its start.
	}
	return false
}

// leap is closingQuote, but remembers where long strings end.
func (s *splitter) leap(text string, at int) int {
	const longFrom, most = 1 << 10, 16
	for _, known := range s.long {
		if unsafe.StringData(known) == unsafe.StringData(text[at:]) {
			return min(at+len(known), len(text))
		}
	}
	end := closingQuote(text, at)
	if end-at >= longFrom && len(s.long) < most {
		s.long = append(s.long, text[at:end])
	}
	return end
}

// closingQuote returns where the string that opens at an index ends, or the length of the text.
func closingQuote(text string, at int) int {
	for {
		further := strings.IndexByte(text[at+1:], '"')
		if further < 0 {
			return len(text)
		}
		at += 1 + further
		if (at-backslashesStart(text, at))%2 == 0 {
			return at
		}
	}
}

// backslashesStart returns the start of the run of backslashes that ends at an index.
func backslashesStart(text string, end int) int {
	for end > 0 && text[end-1] == '\\' {
		end--
	}
	return end
}

// abridged parses a value, less the middle of a string that is longer than an event's output.
func abridged(raw string) gjson.Result {
	if len(raw) <= 2*maxOutput || raw[0] != '"' {
		return gjson.Parse(raw)
	}
	// A cut must not fall inside an escape sequence.
	cut := func(at int) int {
		const longest = len(`\u00e9`)
		if escape := strings.IndexByte(raw[at-longest:at], '\\'); escape >= 0 {
			return backslashesStart(raw, at-longest+escape)
		}
		return at
	}
	const half = maxOutput/2 - 32
	return gjson.Parse(strings.ToValidUTF8(raw[:cut(half)]+`\n…\n`+raw[cut(len(raw)-half):], ""))
}
