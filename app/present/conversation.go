package present

import (
	"cmp"

	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// KindEntry is the kind of a row that shows the entry with its index.
const KindEntry show.Kind = "entry"

func (d Details) addConversation(r *show.Rows) {
	job := d.Job
	if job.Entries.Len() == 0 {
		r.AddNotes("none", words.T("Nothing has been said yet."))
	}
	r.AddAround(job.Entries.Len(), d.openEntry(), d.entryRow, func() { d.addCall(r) })
	if job.Typing != "" {
		// It has the key that it will have once it is whole, and so keeps its place.
		r.Add(show.ClaudeRow{Key: KindEntry.At(job.Entries.Len()), Markdown: job.Typing})
	}
}

func (d Details) entryRow(index int) show.Row {
	row := entryRow(d.Job, index, d.Do.Own)
	switch r := row.(type) {
	case show.ActivityRow:
		r.Open = d.openEntry() == index
		return r
	case show.ClaudeRow:
		r.Bare = d.Tab == TabTask
		return r
	}
	return row
}

// RequestAt returns what undoes the request that an entry began.
func RequestAt(job *tracker.Job, entry int) tracker.Target {
	return tracker.Target{Reach: tracker.OneRequest, Request: int(job.Entries.At(entry).Number)}
}

func entryRow(job *tracker.Job, index int, own bool) show.Row {
	entry, key := job.Entries.At(index), KindEntry.At(index)
	switch entry.Kind {
	case tracker.FromClaude:
		return show.ClaudeRow{Key: key, Markdown: entry.Text}
	case tracker.FromPerson:
		var attached []string
		for _, path := range entry.Sent.Attachments {
			attached = append(attached, Name(path))
		}
		message := show.PersonRow{Key: key, Text: entry.Text, Attachments: show.NamesOf(attached...)}
		switch entry.State {
		case tracker.Underway:
			message.Status = words.T("Waiting for Claude")
		case tracker.CutShort:
			message.Status = words.T("Claude did not get this")
		}
		if entry.Number != 0 && own && job.CanUndo(RequestAt(job, index)) {
			message.Action = show.RowAction{Verb: VerbUndoRequest, Label: words.T("Undo…")}
		}
		return message
	}
	row := show.ActivityRow{Key: key, Text: Activity(job, entry), Time: Clock(entry.At), HasDetails: entry.Call != nil}
	if entry.Call != nil && entry.Call.Parent != "" {
		row.Indent = 1
	}
	switch entry.State {
	case tracker.Asking, tracker.Declined:
		row.Tone = show.ToneAttention
	case tracker.Errored:
		// Claude makes mistakes on its way, and mends most.
		if outcome := job.Outcome; outcome == tracker.Failed || outcome == tracker.Unfinished {
			row.Tone = show.ToneRemoved
		}
	}
	return row
}

// openEntry returns the entry that is opened, or -1.
func (d Details) openEntry() int {
	if d.Call == nil {
		return -1
	}
	return d.Entry
}

func (d Details) addCall(r *show.Rows) {
	call := d.Call
	r.Add(show.CodeRow{Key: show.ID{Kind: "request"}, Caption: call.Name, Text: cmp.Or(call.Command, call.Input, Line(call.Path, call.Text), call.Name)})
	if d.Output != "" {
		r.Add(show.CodeRow{Key: show.ID{Kind: "output"}, Caption: words.T("Result"), Text: d.Output})
	}
}
