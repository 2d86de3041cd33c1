package report

import (
	"fmt"
	"strings"

	"tickmark/widgets/markdown"
)

// proseHTML returns Claude's markdown as the window shows it. A link is only text, as the page leads nowhere.
func proseHTML(text string) string {
	document := markdown.Parse(text)
	if document.Partial {
		return "<blockquote>" + escape(text) + "</blockquote>\n"
	}
	return `<div class="answer">` + "\n" + blocksHTML(document.Blocks) + "</div>\n"
}

func blocksHTML(blocks []markdown.Block) string {
	var out strings.Builder
	for _, block := range blocks {
		switch b := block.(type) {
		case markdown.Paragraph:
			out.WriteString(element("p", spansHTML(b.Spans)))
		case markdown.Heading:
			out.WriteString(element("h4", spansHTML(b.Spans)))
		case markdown.Quote:
			out.WriteString(element("aside", blocksHTML(b.Blocks)))
		case markdown.Rule:
			out.WriteString("<hr>\n")
		case markdown.Code:
			out.WriteString(element("pre", escape(b.Text)))
		case markdown.List:
			out.WriteString(listHTML(b))
		case markdown.Table:
			out.WriteString(tableHTML(b))
		}
	}
	return out.String()
}

// element lets each block read in its own direction.
func element(tag, content string) string {
	return fmt.Sprintf("<%s dir=\"auto\">%s</%[1]s>\n", tag, content)
}

func listHTML(list markdown.List) string {
	var items strings.Builder
	for _, item := range list.Items {
		box := map[[2]bool]string{{true, false}: "☐ ", {true, true}: "☑ "}[[2]bool{item.Task, item.Done}]
		items.WriteString(element("li", box+blocksHTML(item.Blocks)))
	}
	if list.Numbered {
		return fmt.Sprintf("<ol start=\"%d\">%s</ol>\n", list.Start, &items)
	}
	return element("ul", items.String())
}

func tableHTML(table markdown.Table) string {
	var rows strings.Builder
	tag := "th"
	for _, row := range table.Rows {
		rows.WriteString("<tr>")
		for i, cell := range row {
			fmt.Fprintf(&rows, `<%s style="text-align: %s">%s</%[1]s>`, tag, [...]string{"start", "center", "end"}[int(2*table.Align[i])], spansHTML(cell))
		}
		rows.WriteString("</tr>\n")
		tag = "td"
	}
	return "<table>\n" + rows.String() + "</table>\n"
}

func spansHTML(spans []markdown.Span) string {
	var out strings.Builder
	for _, span := range spans {
		text := escape(span.Text)
		for _, style := range []struct {
			markdown.Style
			tag string
		}{{markdown.Mono, "code"}, {markdown.Struck, "s"}, {markdown.Italic, "em"}, {markdown.Bold, "strong"}} {
			if span.Style&style.Style != 0 {
				text = fmt.Sprintf("<%s>%s</%[1]s>", style.tag, text)
			}
		}
		out.WriteString(text)
	}
	return out.String()
}
