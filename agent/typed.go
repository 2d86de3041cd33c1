package agent

import (
	"cmp"
	"regexp"
	"strings"
)

// wrapper matches the opening of a note that Claude Code or an editor files under the person's name.
// Their tags have a hyphen or an underscore, which those of HTML do not.
var wrapper = regexp.MustCompile(`(?m)^[ \t]*<([a-z]+[-_][-_a-z]+)(?:\s[^>]*)?>`)

// typedByPerson returns a message without the notes at either end of it.
func typedByPerson(text string) string {
	notes, first := map[string]string{}, ""
	text = strings.TrimSpace(text)
	for from := 0; ; {
		at := wrapper.FindStringSubmatchIndex(text[from:])
		if at == nil {
			break
		}
		start, tag := from+at[0], text[from+at[2]:from+at[3]]
		inner, rest, closed := strings.Cut(text[from+at[1]:], "</"+tag+">")
		switch rest = strings.TrimSpace(rest); {
		case !closed && start == 0:
			return ""
		case !closed:
			return text
		case start == 0:
			notes[tag], first, text = strings.TrimSpace(inner), cmp.Or(first, tag), rest
		case rest == "" && (tag == "system-reminder" || strings.HasPrefix(tag, "ide_")):
			return strings.TrimSpace(text[:start])
		default:
			from = len(text) - len(rest)
		}
	}
	switch {
	case strings.HasPrefix(text, "[Request interrupted"), first == "task-notification":
		return ""
	case first == "command-message":
		// A command that Claude Code carries out by itself starts with its name instead.
		return strings.TrimSpace(notes["command-name"] + " " + notes["command-args"])
	}
	return cmp.Or(text, notes["user_query"], notes["user_message"])
}
