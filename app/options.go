package app

import (
	"cmp"
	"slices"

	"tickmark/agent"
	"tickmark/app/phrase"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/words"
)

// optionChoices are the drop-downs for a job's options. Model and effort have no options until
// Claude Code has given its list.
type optionChoices struct{ mode, limit, model, effort widgets.Choice }

func (a *App) optionChoices(options tracker.Options, set func(tracker.Options)) optionChoices {
	change := func() {
		set(options)
		a.draw()
	}
	modes := []tracker.Mode{tracker.AskWhenIrreversible, tracker.AskAlways, tracker.PlanFirst}
	limits := []tracker.Limits{{}, {USD: 1}, {USD: 5}, {USD: 20}, {Seconds: 600}, {Seconds: 1800}, {Seconds: 3600}, {Turns: 25}, {Turns: 100}}
	c := optionChoices{
		mode:  choice(modes, options.Mode, phrase.Mode, func(mode tracker.Mode) { options.Mode = mode; change() }),
		limit: choice(limits, options.Limits, phrase.Limit, func(limit tracker.Limits) { options.Limits = limit; change() }),
	}
	models := a.sup.Readiness().Models
	if len(models) == 0 {
		return c
	}
	// The empty model is whichever Claude Code uses unasked, which heads its list.
	find := func(value string) agent.Model {
		at := slices.IndexFunc(models, func(model agent.Model) bool { return model.Value == cmp.Or(value, models[0].Value) })
		if at < 0 {
			return agent.Model{Name: value}
		}
		return models[at]
	}
	values := []string{""}
	for _, model := range models[1:] {
		values = append(values, model.Value)
	}
	c.model = choice(values, options.Model, func(value string) string {
		if value == "" {
			return words.T("Usual model")
		}
		return find(value).Name
	}, func(value string) {
		if options.Model = value; !slices.Contains(find(value).Efforts, options.Effort) {
			options.Effort = ""
		}
		change()
	})
	if efforts := find(options.Model).Efforts; len(efforts) > 0 {
		c.effort = choice(slices.Concat([]string{""}, efforts), options.Effort, effortName, func(effort string) { options.Effort = effort; change() })
	}
	return c
}

func effortName(effort string) string {
	return cmp.Or(map[string]string{
		"": words.T("Usual effort"), "low": words.T("Low effort"), "medium": words.T("Medium effort"),
		"high": words.T("High effort"), "xhigh": words.T("Very high effort"), "max": words.T("Most effort"),
	}[effort], effort)
}

func (c optionChoices) settings() []widgets.Setting {
	return slices.DeleteFunc([]widgets.Setting{
		{Label: words.T("When to ask"), Choice: c.mode},
		{Label: words.T("Limit"), Help: words.T("Counted afresh each time that you start or continue."), Choice: c.limit},
		{Label: words.T("Model"), Choice: c.model},
		{Label: words.T("Effort"), Help: words.T("More effort takes longer and uses more."), Choice: c.effort},
	}, func(setting widgets.Setting) bool { return len(setting.Choice.Options) == 0 })
}

func (a *App) showOptions(help string, choices func() optionChoices) {
	page := widgets.NewSettings()
	a.sheet.open(func() widgets.SheetValue {
		page.Set([]widgets.SettingsSection{{Settings: choices().settings()}})
		return widgets.SheetValue{
			Title: words.T("Options for this job"), Text: smallPrint(help), Content: page,
			Right: []widgets.Action{a.closing(words.T("Close"), nil)},
		}
	})
}

func (a *App) showJobOptions() {
	s := a.job.shown
	a.showOptions(words.T("When to ask, and a limit on time, hold at once. The rest holds from the next time that the job is continued."),
		func() optionChoices { return a.optionChoices(s.latest().Options, s.job.SetOptions) })
}
