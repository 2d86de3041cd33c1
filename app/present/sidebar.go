package present

import (
	"cmp"
	"strings"
	"time"

	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Sidebar is the list of jobs.
type Sidebar struct {
	Live []*job.View
	// Wanting and Earlier hold the EarlierRows.
	Wanting, Earlier []show.JobRow
	Saved            []show.JobRow
	Selected         string
	// Found holds the jobs that match the search, and is nil while there is none.
	Found   map[string]bool
	Excerpt func(id string) show.Excerpt
	// Loaded is false until the history has been read.
	Loaded bool
	Ready  setup.Readiness
}

// Page returns what the sidebar shows.
func (s Sidebar) Page() show.Sidebar {
	needs, working := show.JobGroup{Title: words.T("Needs you")}, show.JobGroup{Title: words.T("Working")}
	for _, live := range s.Live {
		if s.Found != nil && !s.Found[live.ID] {
			continue
		}
		row := show.JobRow{Key: show.ID{Name: live.ID}, Title: live.Title, Detail: Line(Name(live.Folder), liveState(live.Job)), Tone: show.ToneAccent}
		if live.Phase().NeedsPerson() {
			row.Tone = show.ToneAttention
			needs.Jobs = append(needs.Jobs, row)
		} else {
			working.Jobs = append(working.Jobs, row)
		}
	}
	needs.Jobs = append(needs.Jobs, s.Wanting...)
	value := show.Sidebar{
		Groups:   []show.JobGroup{needs, working, {Title: words.T("Saved jobs"), Jobs: s.Saved}, {Title: words.T("Earlier"), Jobs: s.Earlier}},
		Selected: s.Selected, Account: accountLine(s.Ready),
	}
	if s.Found != nil {
		value.Empty, value.Excerpt = words.T("No job holds those words."), s.Excerpt
	} else if s.Loaded {
		value.Empty = words.T("Your jobs will be listed here.")
	}
	return value
}

// EarlierRows words the jobs that have ended and, if found is set, are in it. It sets apart those that still want the person.
func EarlierRows(jobs []history.Summary, found map[string]bool, now time.Time) (wanting, rows []show.JobRow) {
	minute := func(job history.Summary) string { return job.Title + job.Time().Format("\x002006-01-02 15:04") }
	repeats := map[string]int{}
	for _, job := range jobs {
		repeats[job.Title]++
	}
	for _, job := range jobs {
		if repeats[job.Title] > 1 {
			repeats[minute(job)]++
		}
	}
	for _, job := range jobs {
		if found != nil && !found[job.ID] {
			continue
		}
		outcome, day := Outcome(job.Outcome, job.Total-job.Done, job.PartlyUndone), Day(job.Time(), now)
		row := show.JobRow{Key: show.ID{Name: job.ID}, Title: job.Title, Tone: outcome.Tone}
		if job.Wants.What != tracker.WantsNothing {
			row.Detail, row.Tone = Line(wants(job.Wants, now), Name(job.Folder)), show.ToneAttention
			wanting = append(wanting, row)
			continue
		}
		// What tells a repeated job from the others comes first, where a narrow sidebar does not cut it.
		switch {
		case repeats[job.Title] == 1 && outcome.Tone != show.ToneNeutral:
			row.Detail = Line(Name(job.Folder), outcome.Text)
		case repeats[job.Title] == 1:
			row.Detail = Line(Name(job.Folder), outcome.Text, day)
		case repeats[minute(job)] == 1:
			row.Detail = Line(day+" "+Clock(job.Time()), Name(job.Folder), outcome.Text)
		default:
			row.Detail = Line(day+" "+job.Time().Local().Format(time.TimeOnly), Name(job.Folder), outcome.Text)
		}
		rows = append(rows, row)
	}
	return wanting, rows
}

func wants(w tracker.Wants, now time.Time) string {
	switch resets := time.UnixMilli(w.Resets); {
	case w.What == tracker.WantsAnswer:
		return words.T("needed an answer")
	case w.CarriesOn:
		return words.T("carries on at %s", moment(resets, now))
	case w.Resets != 0:
		return words.T("limited until %s", moment(resets, now))
	}
	return words.T("reached a limit")
}

// Excerpt returns the words of a job that a search matches, after the word or two before them.
func Excerpt(job *tracker.Job, query history.Query) show.Excerpt {
	const before, after = 12, 80
	best, _ := query.Best(job)
	from, to := query.In(best.Text)
	tidy := strings.NewReplacer("*", "", "`", "", "#", "", "|", "", "\n", " ")
	lead, tail := []rune(tidy.Replace(best.Text[:from])), []rune(tidy.Replace(best.Text[to:]))
	excerpt := show.Excerpt{Before: string(lead), Match: best.Text[from:to], After: string(tail[:min(len(tail), after)])}
	if len(lead) > before {
		start := string(lead[len(lead)-before:])
		excerpt.Before = "…" + start[strings.IndexByte(start, ' ')+1:]
	}
	return excerpt
}

// JobMenu returns the menu of a job in the list.
func JobMenu(again, rename, remove func()) []show.Action {
	return []show.Action{{Label: words.T("Do this again…"), Do: again}, {Label: words.T("Rename…"), Do: rename}, {Label: words.T("Delete…"), Do: remove}}
}

func liveState(job *tracker.Job) string {
	switch phase := job.Phase(); {
	case phase == tracker.PhaseAsking && HasQuestions(job.Asks[0]):
		return words.T("has a question")
	case phase == tracker.PhaseAsking:
		return words.T("wants approval")
	case phase == tracker.PhasePaused:
		return words.T("paused")
	case phase == tracker.PhaseQueued:
		return words.T("waiting its turn")
	case job.Counts.Total == 0:
		return words.T("working")
	}
	progress := words.T("%d of %d", job.Counts.Done, job.Counts.Total)
	if len(job.Active) == 0 {
		return progress
	}
	task := job.Task(job.Active[0])
	return Line(progress, cmp.Or(task.ActiveForm, task.Subject))
}

// Need names what a running job waits for from the person, if anything, and words it for a notification.
func Need(job *tracker.Job) (name, text string) {
	switch job.Phase() {
	case tracker.PhaseAsking:
		return job.Asks[0].ID, Waiting(job.Asks[0])
	case tracker.PhasePaused:
		return "pause", words.T("Paused")
	}
	return "", ""
}

// Ended words a job's ending for a notification.
func Ended(job history.Summary) string {
	if job.Wants.What != tracker.WantsNothing {
		return Line(Name(job.Folder), wants(job.Wants, time.Now()))
	}
	return Line(Name(job.Folder), Outcome(job.Outcome, job.Total-job.Done, job.PartlyUndone).Text)
}
