package present

import (
	"path"
	"slices"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// The kinds of row in the thread, beside those of a checklist and KindEntry. The index of a kindReply is that
// of its post, and of a KindResults that of its request.
const (
	kindReply   show.Kind = "answer"
	KindResults show.Kind = "results"
	KindClosing show.Kind = "closing"
	kindEnded   show.Kind = "ended"
)

// Thread is the middle of a job's page: each request with its checklist, its results and its answer. It is kept
// between views, as it may be very long.
type Thread struct {
	job *tracker.Job
	own bool
	// Lines names the rows. The last request starts at opening, and its checklist lies between first and last.
	Lines                []show.ID
	opening, first, last int
	results              results
	// steering is the Steering of a job that has ended, which takes a pass through all its files.
	steering string
	// The rows before opening are kept while past stays the same. They show the posts before latestPost.
	past       past
	latestPost int
	// spare is the Lines of the view before, which the list may read until it is given the new ones.
	spare []show.ID
}

// past is all that the earlier requests' rows depend on. Its tasks is a hash of which is in which section.
type past struct {
	sections, plan, batches, restores int
	tasks                             uint64
}

// Follow makes it the thread of a view. Only the person's own job can be added to, or undone.
func (t *Thread) Follow(job *tracker.Job, own bool) {
	if t.job == job {
		return
	}
	if t.job, t.own, t.steering = job, own, ""; !job.Running() {
		t.steering = Steering(job)
	}
	t.results.follow(job)
	keys := slices.DeleteFunc(slices.Concat(job.Rows, job.Apart()), func(key tracker.Key) bool { return key <= 0 && !t.showsApart(key) })
	now, sections := past{job.Sections, job.Plan, len(job.All.Batches), len(job.Restores), 1}, make([]int, len(keys))
	var latest []tracker.Key
	for i, key := range keys {
		if sections[i] = job.SectionOf(key); sections[i] == job.Sections {
			latest = append(latest, key)
		} else {
			now.tasks = (now.tasks*0x100000001b3+uint64(key))*0x100000001b3 + uint64(sections[i])
		}
	}
	if now == t.past {
		t.Lines, t.spare = append(t.spare[:0], t.Lines[:t.opening]...), t.Lines
	} else {
		t.past, t.Lines = now, make([]show.ID, 0, len(t.Lines)+4)
		t.addEarlier(keys, sections)
	}
	t.addSection(job.Sections, t.latestPost, len(job.Thread), latest)
}

// addEarlier adds every section but the last, given each task's.
func (t *Thread) addEarlier(keys []tracker.Key, sections []int) {
	job, tasks := t.job, make([][]tracker.Key, t.job.Sections+1)
	for i, key := range keys {
		tasks[sections[i]] = append(tasks[sections[i]], key)
	}
	t.latestPost = 0
	for section := range job.Sections {
		from := t.latestPost
		for t.latestPost += min(section, 1); job.Thread[t.latestPost].Kind != tracker.Opening; {
			t.latestPost++
		}
		t.addSection(section, from, t.latestPost, tasks[section])
	}
}

// showsApart gives the work of a job with no tasks a row only if there is more to say than its results do.
func (t *Thread) showsApart(key tracker.Key) bool {
	receipt := t.job.Receipt(key)
	return len(t.job.Rows) > 0 || !t.job.Running() && len(receipt.Elsewhere)+receipt.Net().Undone+len(Evidence(t.job, key)) > 0
}

// addSection adds the posts between two indexes. The first section is what came before any message.
func (t *Thread) addSection(section, from, to int, tasks []tracker.Key) {
	job, request, latest := t.job, 0, section == t.job.Sections
	if t.opening = len(t.Lines); section > 0 && from < to {
		request = int(job.Entries.At(job.Thread[from].Entry).Number)
		t.Lines, from = append(t.Lines, KindEntry.At(job.Thread[from].Entry)), from+1
	}
	t.first = len(t.Lines)
	t.Lines = checklist(t.Lines, job, tasks, latest, t.own)
	t.last = len(t.Lines) - 1
	made := t.results.changed[request] && (!latest || !job.Running())
	for i := from; i < to; i++ {
		switch post := job.Thread[i]; post.Kind {
		case tracker.Answer:
			if made && !slices.ContainsFunc(job.Thread[i+1:to], func(later tracker.Post) bool { return later.Kind == tracker.Answer }) {
				t.Lines, made = append(t.Lines, KindResults.At(request)), false
			}
			t.Lines = append(t.Lines, kindReply.At(i))
		case tracker.Ended:
			// The card says how the last request ended, and what has been undone since.
			if !latest && post.Outcome != tracker.Done {
				t.Lines = append(t.Lines, kindEnded.At(i))
			}
		default:
			if !latest || job.Entries.At(post.Entry).Kind != tracker.Restored {
				t.Lines = append(t.Lines, KindEntry.At(post.Entry))
			}
		}
	}
	if made {
		t.Lines = append(t.Lines, KindResults.At(request))
	}
	if latest && t.answering() != "" {
		// It has the key that it will have as a post, and so keeps its place and its selection.
		t.Lines = append(t.Lines, kindReply.At(len(job.Thread)))
	}
	if latest && t.own && t.plainlyDone() && (t.last >= t.first || job.All.Any()) {
		t.Lines = append(t.Lines, KindClosing.At(0))
	}
}

// answering returns what Claude is saying outside any task, which may turn out to be its answer.
func (t *Thread) answering() string {
	switch job := t.job; {
	case !job.Running() || len(job.Active) > 0:
		return ""
	case job.Typing == "" && job.Unposted:
		return job.Closing
	}
	return t.job.Typing
}

// plainlyDone reports whether the ending needs no card.
func (t *Thread) plainlyDone() bool {
	job := t.job
	return job.Outcome == tracker.Done && len(job.Fresh()) == 0 && job.Counts.Dropped == 0 && t.steering == ""
}

// Lead keeps the checklist in view: the task in progress, or else its last three with as much of the answer as fits.
func (t *Thread) Lead() show.Lead {
	job := t.job
	lead := show.Lead{Top: t.opening, Keep: t.last - 2, Through: len(t.Lines) - 1, Live: job.Running()}
	for last := t.last; last >= t.first && (t.Lines[last].Kind != KindTask || t.Lines[last].Index < 0); last-- {
		lead.Keep--
	}
	if !job.Running() || job.Counts.Open() == 0 || job.Replied {
		return lead
	}
	at := slices.IndexFunc(t.Lines[t.first:t.last+1], func(id show.ID) bool {
		task := job.Task(tracker.Key(id.Index))
		return id.Kind == KindTask && task != nil && (len(job.Active) == 0 && task.Status == agent.Pending || len(job.Active) > 0 && task.Key == job.Active[len(job.Active)-1])
	})
	if at >= 0 && t.first+at < t.last {
		lead.Keep = min(lead.Keep, t.first+at-1)
		// A message that the person has just sent lies under the list.
		if t.Lines[lead.Through].Kind != KindEntry || job.Entries.At(t.Lines[lead.Through].Index).State != tracker.Underway {
			lead.Through = max(t.first+at+1, min(t.first+2, t.last))
		}
	}
	return lead
}

// Rows returns the rows, with one task selected.
func (t *Thread) Rows(selected tracker.Key, now time.Time, do JobActions) *show.Rows {
	rows, thread := &show.Rows{}, *t
	rows.AddRun(len(t.Lines), func(i int) show.Row { return thread.row(thread.Lines[i], selected, now, do) })
	return rows
}

func (t *Thread) row(id show.ID, selected tracker.Key, now time.Time, do JobActions) show.Row {
	job := t.job
	switch id.Kind {
	case KindEntry:
		row := entryRow(job, id.Index, t.own)
		if message, ok := row.(show.PersonRow); ok {
			message.Bare = true
			return message
		}
		return row
	case kindReply:
		if id.Index == len(job.Thread) {
			return show.ClaudeRow{Key: id, Markdown: t.answering()}
		}
		return show.ClaudeRow{Key: id, Markdown: job.Thread[id.Index].Text}
	case KindResults:
		row := show.ResultsRow{Key: id}
		for i, result := range t.Results(id.Index) {
			row.Cards[i] = result.card(do.Glance)
		}
		return row
	case kindEnded:
		return show.TextRow{Key: id, Text: endedEarlier(job.Thread[id.Index].Outcome), Quiet: true, Small: true}
	case KindClosing:
		return closingRow(job, now, do)
	}
	return checklistRow(job, id, selected, now)
}

func endedEarlier(outcome tracker.Outcome) string {
	switch outcome {
	case tracker.Stopped:
		return words.T("This request was stopped.")
	case tracker.Limit:
		return words.T("This request reached a limit.")
	}
	return words.T("Claude did not finish this request.")
}

func closingRow(job *tracker.Job, now time.Time, do JobActions) show.Row {
	row := show.ActionsRow{Key: KindClosing.At(0)}
	row.Text, _ = Ending(job, now)
	if result := MainResult(job, do.CanOpen); result != "" {
		row.Buttons[0] = show.RowAction{Verb: VerbOpen, Label: words.T("Open %s", path.Base(result))}
	}
	row.Buttons[1] = show.RowAction{Verb: VerbDoAgain, Label: words.T("Do this again…")}
	if job.CanUndo(tracker.Target{Reach: tracker.WholeJob}) {
		row.Buttons[2] = show.RowAction{Verb: VerbUndoJob, Label: words.T("Undo the job…")}
	}
	return row
}

// LineOf returns the row that shows an entry, or -1.
func (t *Thread) LineOf(entry int) int {
	return slices.IndexFunc(t.Lines, func(id show.ID) bool {
		return id == KindEntry.At(entry) || id.Kind == kindReply && id.Index < len(t.job.Thread) && t.job.Thread[id.Index].Entry == entry
	})
}
