package report

import (
	"strings"
	"time"

	"tickmark/widgets/show"
)

// Markdown returns a job's report as Markdown, in which none of the job's own text is markup.
func Markdown(job Job, now time.Time) []byte {
	return export(job, now, format{
		heading:   func(level int, text string) string { return strings.Repeat("#", level) + " " + literal(text) + "\n\n" },
		paragraph: func(text string) string { return literal(text) + "\n\n" },
		quote:     quote, answer: quote,
		list: func(items []string) string { return joined(items, "- %s\n", literal) + "\n" },
	})
}

func quote(text string) string {
	var quoted strings.Builder
	for line := range strings.Lines(text) {
		quoted.WriteString("> " + literal(line) + "  \n")
	}
	return quoted.String() + "\n"
}

// literal escapes what Markdown could act on, including what would make a link of an address.
func literal(text string) string {
	var out strings.Builder
	text = show.Visible(strings.Join(strings.Fields(text), " "))
	for i, r := range text {
		number := (r == '.' || r == ')') && strings.Trim(text[:min(i, 10)], "0123456789") == ""
		link := r == ':' && strings.HasPrefix(text[i:], "://") || r == '.' && strings.HasSuffix(strings.ToLower(text[max(i-3, 0):i]), "www")
		if strings.ContainsRune("\\`*_[]<>&#|~$@", r) || i == 0 && strings.ContainsRune("-+=", r) || number || link {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
