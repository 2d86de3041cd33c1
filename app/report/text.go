package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"tickmark/app/present"
)

// Text writes a job for a terminal: a summary, the tasks with their files, and the timed log.
func Text(w io.Writer, job Job, now time.Time) error {
	o := present.OutlineOf(job.Job, job.Title, now)
	out := bufio.NewWriter(w)
	line := func(indent, text string) {
		if text != "" {
			_, _ = fmt.Fprintln(out, indent+present.Plain(text)) // Flush reports the first error.
		}
	}
	heading := func(text string) { line("\n", text) }
	line("", o.Title)
	line("Job:     ", job.ID)
	line("Folder:  ", job.Folder)
	line("Outcome: ", string(job.Outcome))
	line("Summary: ", o.Summary)
	for _, text := range o.Ending {
		line("         ", text)
	}
	if len(o.Parts) > 0 {
		heading("Tasks")
	}
	for _, p := range o.Parts {
		line("  ", strings.Join(strings.Fields(p.Mark+" "+p.ID+" "+p.Title), " "))
		for _, text := range slices.Concat([]string{p.Status}, p.Files, p.Notes) {
			line("      ", text)
		}
	}
	count, logLine := present.Log(job.Job)
	if count > 0 {
		heading("Log")
	}
	for i := range count {
		change := logLine(i)
		at := "--:--:--"
		if !change.At.IsZero() {
			at = change.At.Local().Format(time.TimeOnly)
		}
		line("  "+at+"  ", change.Text)
	}
	if o.Closing != "" {
		heading("Claude's closing words")
		line("  ", o.Outdated)
	}
	for text := range strings.Lines(o.Closing) {
		line("  ", strings.TrimRight(text, "\r\n"))
	}
	return out.Flush()
}
