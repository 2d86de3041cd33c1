package report

import (
	"bytes"
	"fmt"
	"html"
	"slices"
	"strings"
	"time"

	"tickmark/app/phrase"
	"tickmark/widgets/kit"
	"tickmark/widgets/words"
)

// format gives an outline's pieces their markup. Each escapes the text that it is given.
type format struct {
	heading   func(level int, text string) string
	paragraph func(text string) string
	quote     func(text string) string
	list      func(items []string) string
}

func export(job Job, now time.Time, f format) []byte {
	o := outlineOf(job, now)
	var out bytes.Buffer
	write := func(markup func(string) string, texts ...string) {
		for _, text := range texts {
			if text != "" {
				out.WriteString(markup(text))
			}
		}
	}
	list := func(items []string) {
		if len(items) > 0 {
			out.WriteString(f.list(items))
		}
	}
	out.WriteString(f.heading(1, o.Title))
	// A file may record neither its folder nor any time.
	var folder, day string
	if job.Folder != "" {
		folder = phrase.Name(job.Folder)
	}
	if !job.Started.IsZero() {
		day = job.Started.Local().Format(time.DateOnly)
	}
	write(f.paragraph, phrase.Line(folder, day, o.Summary))
	if o.Request != "" {
		out.WriteString(f.heading(2, words.T("The request")) + f.quote(o.Request))
	}
	if len(o.Parts) > 0 {
		out.WriteString(f.heading(2, words.T("Tasks")))
	}
	for _, p := range o.Parts {
		out.WriteString(f.heading(3, p.Mark+" "+p.Title))
		write(f.paragraph, p.Status, p.Description)
		list(slices.Concat(p.Files, p.Notes))
		if len(p.Activity) > 0 {
			write(f.paragraph, words.T("What Claude did"))
			list(p.Activity)
		}
	}
	if len(o.Ending) > 0 {
		out.WriteString(f.heading(2, o.Ending[0]))
		write(f.paragraph, o.Ending[1:]...)
	}
	write(f.quote, o.Closing)
	return out.Bytes()
}

// Markdown returns a job's report as Markdown, in which none of the job's own text is markup.
func Markdown(job Job, now time.Time) []byte {
	return export(job, now, format{
		heading:   func(level int, text string) string { return strings.Repeat("#", level) + " " + literal(text) + "\n\n" },
		paragraph: func(text string) string { return literal(text) + "\n\n" },
		quote: func(text string) string {
			var quoted strings.Builder
			for line := range strings.Lines(text) {
				quoted.WriteString("> " + literal(line) + "  \n")
			}
			return quoted.String() + "\n"
		},
		list: func(items []string) string { return joined(items, "- %s\n", literal) + "\n" },
	})
}

// literal escapes what Markdown could act on, including what would make a link of an address.
func literal(text string) string {
	var out strings.Builder
	text = kit.Visible(strings.Join(strings.Fields(text), " "))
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

func joined(items []string, pattern string, escape func(string) string) string {
	var out strings.Builder
	for _, item := range items {
		fmt.Fprintf(&out, pattern, escape(item))
	}
	return out.String()
}

const pageHead = `<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>%s</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { border-bottom: 1px solid #8884; margin-top: 1.6em }
h3 { margin: 1.4em 0 0 }
p, ul { margin: .3em 0 }
blockquote { white-space: pre-wrap; margin: 1em 0; padding: .6em 1em; border-radius: 8px; background: #8881 }
</style>
</head>
<body>
`

// HTML returns a job's report as one web page that loads and runs nothing.
func HTML(job Job, now time.Time) []byte {
	escape := func(text string) string { return html.EscapeString(kit.Visible(text)) }
	body := export(job, now, format{
		heading: func(level int, text string) string {
			return fmt.Sprintf("<h%[1]d>%[2]s</h%[1]d>\n", level, escape(text))
		},
		paragraph: func(text string) string { return "<p>" + escape(text) + "</p>\n" },
		quote:     func(text string) string { return "<blockquote>" + escape(text) + "</blockquote>\n" },
		list:      func(items []string) string { return "<ul>\n" + joined(items, "<li>%s</li>\n", escape) + "</ul>\n" },
	})
	return slices.Concat(fmt.Appendf(nil, pageHead, escape(job.Title)), body, []byte("</body>\n</html>\n"))
}
