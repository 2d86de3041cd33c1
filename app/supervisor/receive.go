package supervisor

import (
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

// receive takes in an event of the process.
func (j *Job) receive(event agent.Event) {
	switch e := event.(type) {
	case agent.Hook:
		j.hooked(e)
	case agent.Ask:
		j.asked(e)
	case agent.Typing:
		j.record.show(tracker.Record{At: time.Now(), Event: e})
	case agent.CallResult:
		j.returned(e)
	case agent.TaskUpdated, agent.TodosWritten:
		changes := len(j.job().Log)
		j.note(e)
		j.stretch.planned = true
		if len(j.job().Log) > changes {
			j.atBoundary()
		}
	default:
		j.note(e)
		j.react(e)
	}
}

func (j *Job) react(event agent.Event) {
	switch e := event.(type) {
	case agent.Ready:
		j.sup.noteModels(e.Models)
	case agent.Init:
		j.stretch.grace.stop()
		j.stretch.woken = false
	case agent.TaskCreated:
		j.stretch.planned = true
	case agent.Withdrawn:
		j.withdrawn(e.ID)
	case agent.WorkStarted:
		j.workStarted(e)
	case agent.WorkEnded:
		j.workEnded(e.ID)
	case agent.Ended:
		j.turnEnded(e)
	case agent.Exited:
		j.exited()
	}
}
