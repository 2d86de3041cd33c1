package app

import (
	"tickmark/agent"
	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/words"
)

// taskActions returns what the person can do about a task.
func (p *jobPage) taskActions(key tracker.Key) []widgets.Action {
	job := p.shown.view.Job
	task := job.Task(key)
	if task == nil || p.shown.job == nil {
		return nil
	}
	var actions []widgets.Action
	if open := task.Status == agent.Pending || task.Status == agent.InProgress; open && job.Running() && task.Plan == job.Plan {
		actions = append(actions, widgets.Action{Label: words.T("Skip this task"), Disabled: job.SkipRequested(key), Do: p.whileShown(func() {
			p.send(supervisor.Message{Text: words.T("Skip “%s”.", phrase.Subject(task)), Skip: key})
		})})
	}
	if task.From > job.FreedSteps && task.From <= job.All.LastStep && !task.Undone {
		actions = append(actions, widgets.Action{Label: words.T("Go back to before this task…"), Do: p.whileShown(func() {
			p.previewGoingBack(supervisor.Target{Reach: tracker.BeforeTask, Task: key})
		})})
	}
	return actions
}

func (p *jobPage) askForTask() {
	p.app.askText(words.T("Add a task"), words.T("Claude is asked to add it to the plan."), "", words.T("Add"), func(subject string) {
		p.send(supervisor.Message{Text: words.T("Add the task “%s”.", subject), Add: subject})
	})
}
