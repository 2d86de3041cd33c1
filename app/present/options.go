package present

import (
	"cmp"
	"slices"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

func modeName(mode tracker.Mode) string {
	switch mode {
	case tracker.AskAlways:
		return words.T("Ask before every change")
	case tracker.PlanFirst:
		return words.T("Show me the plan first")
	}
	return words.T("Ask only when it can't be undone")
}

// limitName names the one limit that the window lets a job have.
func limitName(limits tracker.Limits) string {
	switch {
	case limits.USD > 0:
		return words.T("Stop at $%g of usage", limits.USD)
	case limits.Seconds > 0:
		return words.T("Stop after %s", Duration(time.Duration(limits.Seconds)*time.Second))
	case limits.Turns > 0:
		return words.N("Stop after %d step", "Stop after %d steps", limits.Turns)
	}
	return words.T("No limit")
}

func effortName(effort string) string {
	return cmp.Or(map[string]string{
		"": words.T("Usual effort"), "low": words.T("Low effort"), "medium": words.T("Medium effort"),
		"high": words.T("High effort"), "xhigh": words.T("Very high effort"), "max": words.T("Most effort"),
	}[effort], effort)
}

// Options are a job's options, and the drop-downs that change them.
type Options struct {
	tracker.Options
	// Models is Claude Code's own list. Until it is known, no model or effort can be chosen.
	Models []agent.Model
	Set    func(tracker.Options)
}

// ModeChoice returns the drop-down for the mode.
func (o Options) ModeChoice() show.Choice {
	modes := []tracker.Mode{tracker.AskWhenIrreversible, tracker.AskAlways, tracker.PlanFirst}
	return choice(modes, o.Mode, modeName, func(mode tracker.Mode) { o.Mode = mode; o.Set(o.Options) })
}

func (o Options) limitChoice() show.Choice {
	limits := []tracker.Limits{{}, {USD: 1}, {USD: 5}, {USD: 20}, {Seconds: 600}, {Seconds: 1800}, {Seconds: 3600}, {Turns: 25}, {Turns: 100}}
	return choice(limits, o.Limits, limitName, func(limit tracker.Limits) { o.Limits = limit; o.Set(o.Options) })
}

// model takes the empty value for whichever model Claude Code uses unasked, which heads its list.
func (o Options) model(value string) agent.Model {
	at := slices.IndexFunc(o.Models, func(model agent.Model) bool { return model.Value == cmp.Or(value, o.Models[0].Value) })
	if at < 0 {
		return agent.Model{Name: value}
	}
	return o.Models[at]
}

func (o Options) settings() []show.Setting {
	settings := []show.Setting{
		{Label: words.T("When to ask"), Choice: o.ModeChoice()},
		{Label: words.T("Limit"), Help: words.T("Counted afresh each time that you start or continue."), Choice: o.limitChoice()},
	}
	if len(o.Models) == 0 {
		return settings
	}
	values := []string{""}
	for _, model := range o.Models[1:] {
		values = append(values, model.Value)
	}
	settings = append(settings, show.Setting{Label: words.T("Model"), Choice: choice(values, o.Model, func(value string) string {
		if value == "" {
			return words.T("Usual model")
		}
		return o.model(value).Name
	}, func(value string) {
		if o.Model = value; !slices.Contains(o.model(value).Efforts, o.Effort) {
			o.Effort = ""
		}
		o.Set(o.Options)
	})})
	if efforts := o.model(o.Model).Efforts; len(efforts) > 0 {
		settings = append(settings, show.Setting{
			Label: words.T("Effort"), Help: words.T("More effort takes longer and uses more."),
			Choice: choice(slices.Concat([]string{""}, efforts), o.Effort, effortName, func(effort string) { o.Effort = effort; o.Set(o.Options) }),
		})
	}
	return settings
}

// Sheet returns the sheet of all options, for a job that has started or is yet to.
func (o Options) Sheet(started bool) show.Sheet {
	help := words.T("Claude Code lists its models once a folder is chosen.")
	if started {
		help = words.T("When to ask, and a limit on time, hold at once. The rest holds from the next time that the job is continued.")
	}
	sheet := inform(words.T("Options for this job"), smallPrint(help)...)
	sheet.Settings = []show.SettingsSection{{Settings: o.settings()}}
	return sheet
}
