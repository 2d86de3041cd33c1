package backend

import (
	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/paths"
)

// launcher is the person's Claude Code as a job.Claude.
type launcher struct{ *setup.Claude }

func launchFor(folder string, options tracker.Options) agent.Launch {
	return agent.Launch{Folder: folder, Model: options.Model, Effort: options.Effort, MaxUSD: options.Limits.USD, MaxTurns: options.Limits.Turns}
}

func (l launcher) Plan(folder string, options tracker.Options) (setup.Plan, error) {
	if _, err := paths.Folder(folder); err != nil {
		return setup.Plan{}, err
	}
	return l.Claude.Plan(launchFor(folder, options))
}

func (l launcher) Start(plan setup.Plan) (job.Session, []agent.Event, error) {
	return l.Claude.Start(plan)
}
