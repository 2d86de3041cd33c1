package job

import (
	"tickmark/agent"
	"tickmark/app/message"
	"tickmark/tracker"
)

// reminders gives each reminder at most once in a request, so that none can loop.
type reminders struct {
	// worked is set once Claude has touched its list or the folder.
	worked                    bool
	gaveNoTask, gaveOpenTasks bool
}

// ofNoTask is for a call that is about to change the folder.
func (r *reminders) ofNoTask(job *tracker.Job) string {
	if r.worked = true; r.gaveNoTask || len(job.Active) > 0 && !job.PlanLost || job.NoTaskTools {
		return ""
	}
	r.gaveNoTask = true
	return message.NoTask
}

// ofOpenTasks is for the end of a turn.
func (r *reminders) ofOpenTasks(job *tracker.Job, hook agent.Hook) string {
	if r.gaveOpenTasks || hook.Again || hook.Setting.Planning || !r.worked || len(job.Work) > 0 || job.PlanLost {
		return ""
	}
	note := message.OpenTasks(job)
	r.gaveOpenTasks = note != ""
	return note
}
