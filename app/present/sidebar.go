package present

import (
	"cmp"
	"time"

	"tickmark/agent"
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
	// Earlier holds the EarlierRows.
	Earlier  []show.JobRow
	Selected string
	// Found holds the jobs that match the search, and is nil while there is none.
	Found map[string]bool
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
		row := show.JobRow{ID: live.ID, Title: live.Title, Detail: Line(Name(live.Folder), liveState(live.Job)), Tone: show.ToneAccent}
		if live.Phase().NeedsPerson() {
			row.Tone = show.ToneAttention
			needs.Jobs = append(needs.Jobs, row)
		} else {
			working.Jobs = append(working.Jobs, row)
		}
	}
	value := show.Sidebar{
		Groups: []show.JobGroup{needs, working, {Title: words.T("Earlier"), Jobs: s.Earlier}}, Selected: s.Selected, Account: accountLine(s.Ready),
	}
	if s.Found != nil {
		value.Empty = words.T("No job holds those words.")
	} else if s.Loaded {
		value.Empty = words.T("Your jobs will be listed here.")
	}
	return value
}

// EarlierRows words the jobs that have ended and, if found is set, are in it.
func EarlierRows(jobs []history.Summary, found map[string]bool, now time.Time) (rows []show.JobRow) {
	for _, job := range jobs {
		if found == nil || found[job.ID] {
			outcome, day := Outcome(job.Outcome, job.Total-job.Done, job.PartlyUndone), ""
			if outcome.Tone == show.ToneNeutral {
				day = Day(job.Time(), now)
			}
			rows = append(rows, show.JobRow{ID: job.ID, Title: job.Title, Detail: Line(Name(job.Folder), outcome.Text, day), Tone: outcome.Tone})
		}
	}
	return rows
}

// JobMenu returns the menu of a job in the list.
func JobMenu(rename, remove func()) []show.Action {
	return []show.Action{{Label: words.T("Rename…"), Do: rename}, {Label: words.T("Delete…"), Do: remove}}
}

func liveState(job *tracker.Job) string {
	switch phase := job.Phase(); {
	case phase == tracker.PhaseAsking && job.Asks[0].Type() == agent.AskQuestions:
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
	return Line(Name(job.Folder), Outcome(job.Outcome, job.Total-job.Done, job.PartlyUndone).Text)
}
