package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"tickmark/app/present"
)

// format gives an outline's pieces their markup. Each escapes the text that it is given.
type format struct {
	heading       func(level int, text string) string
	paragraph     func(text string) string
	quote, answer func(text string) string
	list          func(items []string) string
}

func export(job Job, now time.Time, f format) []byte {
	o := present.OutlineOf(job.Job, job.Title, now)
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
		folder = present.Name(job.Folder)
	}
	if !job.Started.IsZero() {
		day = job.Started.Local().Format(time.DateOnly)
	}
	write(f.paragraph, present.Line(folder, day, o.Summary))
	if o.Request != "" {
		out.WriteString(f.heading(2, o.Headings.Request) + f.quote(o.Request))
	}
	for _, said := range o.Later {
		if said.Answer {
			write(f.answer, said.Text)
		} else {
			write(f.quote, said.Text)
		}
	}
	if len(o.Parts) > 0 {
		out.WriteString(f.heading(2, o.Headings.Tasks))
	}
	for _, p := range o.Parts {
		out.WriteString(f.heading(3, p.Mark+" "+p.Title))
		write(f.paragraph, p.Status, p.Description)
		list(slices.Concat(p.Files, p.Notes))
		if len(p.Activity) > 0 {
			write(f.paragraph, o.Headings.Activity)
			list(p.Activity)
		}
	}
	if len(o.Undos) > 0 {
		out.WriteString(f.heading(2, o.Headings.Undos))
		list(o.Undos)
	}
	if len(o.Ending) > 0 {
		out.WriteString(f.heading(2, o.Ending[0]))
		write(f.paragraph, o.Ending[1:]...)
	}
	write(f.paragraph, o.Outdated)
	write(f.answer, o.Closing)
	return out.Bytes()
}

func joined(items []string, pattern string, escape func(string) string) string {
	var out strings.Builder
	for _, item := range items {
		fmt.Fprintf(&out, pattern, escape(item))
	}
	return out.String()
}
