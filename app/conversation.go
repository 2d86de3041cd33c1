package app

import (
	"cmp"

	"tickmark/agent"
	"tickmark/app/phrase"
	"tickmark/tracker"
	"tickmark/widgets/feed"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

func (s *sidePane) addConversation(r *rows, job *tracker.Job) {
	if job.Entries.Len() == 0 {
		r.addNotes("none", words.T("Nothing has been said yet."))
	}
	r.addAround(job.Entries.Len(), s.details.index(), func(i int) feed.Row { return s.entryRow(job, i) }, func() { s.details.add(r) })
	if job.Typing != "" {
		// It has the key that it will have once it is whole, and so keeps its place.
		r.add(feed.ClaudeMessage{Key: indexKey("entry", job.Entries.Len()), Markdown: job.Typing})
	}
}

func (s *sidePane) entryRow(job *tracker.Job, index int) feed.Row {
	entry, key := job.Entries.At(index), indexKey("entry", index)
	switch entry.Kind {
	case tracker.FromClaude:
		return feed.ClaudeMessage{Key: key, Markdown: entry.Text}
	case tracker.FromPerson:
		var attached []string
		for _, path := range entry.Sent.Attachments {
			attached = append(attached, phrase.Name(path))
		}
		message := feed.PersonMessage{Key: key, Text: entry.Text, Attachments: feed.NamesOf(attached...)}
		switch entry.State {
		case tracker.Underway:
			message.Status = words.T("Waiting for Claude")
		case tracker.CutShort:
			message.Status = words.T("Claude did not get this")
		}
		return message
	}
	row := feed.Activity{
		Key: key, Text: phrase.Activity(entry), Time: phrase.Clock(entry.At), HasDetails: entry.Call != nil, Open: s.details.index() == index,
	}
	if entry.Call != nil && entry.Call.Parent != "" {
		row.Indent = 1
	}
	switch entry.State {
	case tracker.Asking, tracker.Declined:
		row.Tone = look.ToneAttention
	case tracker.Errored:
		row.Tone = look.ToneRemoved
	}
	return row
}

// callDetails is what a call asked for and got back. The latter is read from the history on demand.
type callDetails struct {
	call   *agent.Call
	entry  int
	output string
}

// index returns the entry that is opened, or -1.
func (d *callDetails) index() int {
	if d.call == nil {
		return -1
	}
	return d.entry
}

func (s *sidePane) toggleDetails(index int) {
	if s.details.index() == index {
		s.details = callDetails{}
		return
	}
	shown := s.page.shown
	call := shown.view.Entries.At(index).Call
	s.details = callDetails{call: call, entry: index}
	fetch(s.page.app, func() (string, error) { return shown.output(call.ID) }, func(output string, err error) {
		if s.details.call != call {
			return
		}
		if s.details.output = output; err != nil {
			s.details.output, _, _ = phrase.Problem(err)
		}
	})
}

func (d *callDetails) add(r *rows) {
	r.add(feed.Code{Key: "request", Caption: d.call.Name, Text: cmp.Or(d.call.Command, d.call.Input, phrase.Line(d.call.Path, d.call.Text), d.call.Name)})
	if d.output != "" {
		r.add(feed.Code{Key: "output", Caption: words.T("Result"), Text: d.output})
	}
}
