package present

import (
	"slices"
	"time"

	"tickmark/tracker"
	"tickmark/widgets/words"
)

// Outline is a report in words, before it is given a format. All of it is plain text.
type Outline struct {
	Title, Summary string
	Request        string
	// Later holds what was said between the first request and Closing.
	Later []Said
	// Ending holds the outcome and the notes that go with it.
	Ending []string
	// Closing is Claude's, and Outdated says so if the person has undone some of it since.
	Closing, Outdated string
	// Undos holds what the person has taken back, with the times.
	Undos []string
	Parts []Part
	// Headings go over the request, the tasks and each task's activity.
	Headings struct{ Request, Tasks, Activity, Undos string }
}

// Said is a message of the person's, or an answer in markdown.
type Said struct {
	Text   string
	Answer bool
}

// Part is a task, or the work that belongs to no single one.
type Part struct {
	ID, Mark, Title, Status string
	Description             string
	Files, Notes, Activity  []string
}

// OutlineOf words the report of a job.
func OutlineOf(job *tracker.Job, title string, now time.Time) Outline {
	o := Outline{Title: title, Request: job.Request, Closing: job.Closing}
	o.Headings.Request, o.Headings.Tasks, o.Headings.Activity = words.T("The request"), words.T("Tasks"), words.T("What Claude did")
	o.Headings.Undos = words.T("What was undone")
	if len(job.Fresh()) > 0 && o.Closing != "" {
		o.Outdated = words.T("Claude wrote this earlier, so it may no longer hold:")
	}
	for _, post := range job.Thread[min(1, len(job.Thread)):] {
		if post.Kind == tracker.Answer {
			o.Later = append(o.Later, Said{post.Text, true})
		} else if post.Kind != tracker.Ended && job.Entries.At(post.Entry).Kind == tracker.FromPerson {
			o.Later = append(o.Later, Said{Text: job.Entries.At(post.Entry).Text})
		}
	}
	if last := len(o.Later) - 1; last >= 0 && o.Later[last] == (Said{job.Closing, true}) {
		o.Later = o.Later[:last]
	}
	for _, restore := range job.Restores {
		o.Undos = append(o.Undos, Line(restore.At.Local().Format("2006-01-02 15:04"), Restored(job, restore), Discarded(restore.Discarded)))
	}
	o.Summary = Line(Outcome(job.Outcome, job.Counts.Open(), job.PartlyUndone()).Text, Progress(job),
		Took(job.Clock.Read(now)), Cost(job.Account, job.USD))
	if !job.Running() {
		title, text := Ending(job, now)
		o.Ending = slices.DeleteFunc([]string{title, text, Steering(job), Dropped(job)}, func(line string) bool { return line == "" })
	}
	for _, key := range job.Rows {
		task := job.Task(key)
		p := partOf(job, key, task.Clock.Read(now))
		p.ID, p.Mark, p.Description = task.ID, textMarks[job.Standing(task)], task.Description
		status := Status(job, task)
		if task.Plan != job.Plan {
			status = Line(words.T("Earlier plan"), status)
		}
		p.Status = Line(status, p.Status)
		o.Parts = append(o.Parts, p)
	}
	for _, key := range job.Apart() {
		o.Parts = append(o.Parts, partOf(job, key, 0))
	}
	return o
}

func partOf(job *tracker.Job, key tracker.Key, worked time.Duration) Part {
	receipt := job.Receipt(key)
	p := Part{Mark: "·", Title: Owner(job, key), Notes: Untracked(&receipt.Changes)}
	p.Status = Line(looseStatus(job, key), Tally(receipt, worked), Cost(job.Account, receipt.USD))
	for _, fact := range Evidence(job, key) {
		p.Status = Line(p.Status, fact.Text)
	}
	findings, _ := job.Findings(key)
	for _, finding := range findings {
		p.Notes = append(p.Notes, Finding(finding))
	}
	for _, file := range receipt.Net().Files {
		p.Files = append(p.Files, Fate(file).Text+": "+Moved(asItEnded(file)))
	}
	for _, index := range receipt.Activity {
		if entry := job.Entries.At(index); entry.Kind == tracker.ToolCall {
			p.Activity = append(p.Activity, Activity(job, entry))
		}
	}
	return p
}

var textMarks = [...]string{
	tracker.TaskPending: "○", tracker.TaskBlocked: "○", tracker.TaskBusy: "▸", tracker.TaskLeft: "!",
	tracker.TaskDone: "✓", tracker.TaskIdle: "✓", tracker.TaskDropped: "–", tracker.TaskUndone: "↺", tracker.TaskPartlyUndone: "↺",
}
