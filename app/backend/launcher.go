package backend

import (
	"path/filepath"

	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
)

// launcher is the person's Claude Code as a job.Claude.
type launcher struct {
	*setup.Claude
	choices history.Choices
}

func (l launcher) launchFor(folders paths.Folders, options tracker.Options) (agent.Launch, error) {
	launch := agent.Launch{
		Folder: folders.Folder, Changeable: folders.Changeable()[1:], ReadOnly: folders.ReadOnly(), Off: options.Off,
		Model: options.Model, Effort: options.Effort, MaxUSD: options.Limits.USD, MaxTurns: options.Limits.Turns,
	}
	for _, extra := range folders.More {
		if extra.Change {
			launch.Reserved = append(launch.Reserved, filepath.Join(folders.Folder, extra.Name))
		}
	}
	for _, scope := range []string{"", folders.Folder} {
		text, err := l.choices.Instructions(scope)
		if err != nil {
			return launch, err
		} else if text != "" {
			launch.Standing = append(launch.Standing, text)
		}
	}
	return launch, paths.Check(folders.All()...)
}

func (l launcher) Plan(folders paths.Folders, options tracker.Options) (setup.Plan, error) {
	launch, err := l.launchFor(folders, options)
	if err != nil {
		return setup.Plan{}, err
	}
	return l.Claude.Plan(launch)
}

func (l launcher) Start(plan setup.Plan) (job.Session, []agent.Event, error) {
	return l.Claude.Start(plan)
}
