package report

import (
	"fmt"
	"html"
	"slices"
	"time"

	"tickmark/widgets/show"
)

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
.answer p, pre { white-space: pre-wrap }
.answer li p { display: inline }
aside { border-inline-start: 3px solid #8884; padding-inline-start: 1em }
table { border-collapse: collapse; margin: .6em 0 }
th, td { border-bottom: 1px solid #8884; padding: .3em .6em }
</style>
</head>
<body>
`

func escape(text string) string { return html.EscapeString(show.Visible(text)) }

// HTML returns a job's report as one web page that loads and runs nothing.
func HTML(job Job, now time.Time) []byte {
	body := export(job, now, format{
		heading: func(level int, text string) string {
			return fmt.Sprintf("<h%[1]d>%[2]s</h%[1]d>\n", level, escape(text))
		},
		paragraph: func(text string) string { return "<p>" + escape(text) + "</p>\n" },
		quote:     func(text string) string { return "<blockquote>" + escape(text) + "</blockquote>\n" },
		answer:    proseHTML,
		list:      func(items []string) string { return "<ul>\n" + joined(items, "<li>%s</li>\n", escape) + "</ul>\n" },
	})
	return slices.Concat(fmt.Appendf(nil, pageHead, escape(job.Title)), body, []byte("</body>\n</html>\n"))
}
