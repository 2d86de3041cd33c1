package present

import (
	"net/url"
	"slices"

	"tickmark/agent"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Connectors lists Claude Code's connectors, for Settings or for one job.
type Connectors struct {
	// All is not known until Loaded is set.
	All     []agent.Connector
	Loaded  bool
	Problem error
	// SigningIn names the one that is being signed in to, and Link is its page once that is known.
	SigningIn, Link string

	Add, Cancel    func()
	SignIn, Remove func(name string)
	OpenURL        func(string)
	// Job is set for one job, which can switch each of them off.
	Job *Options
}

// Sheet returns the sheet for one job.
func (c Connectors) Sheet() show.Sheet {
	sheet := inform(words.T("Connectors for this job"), smallPrint(
		words.T("They let Claude use other services, such as your calendar. What one sends or changes there cannot be recalled."))...)
	sheet.Wide, sheet.Settings = true, []show.SettingsSection{c.section("")}
	return sheet
}

func (c Connectors) section(title string) show.SettingsSection {
	section := show.SettingsSection{Title: title, Note: troubleLine(c.Problem)}
	for _, connector := range c.All {
		section.Settings = append(section.Settings, c.row(connector))
	}
	add := show.Setting{Help: words.T("Claude Code keeps the sign-in. Tickmark never sees it."), Actions: []show.Action{{Label: words.T("Add a connector…"), Do: c.Add}}}
	if !c.Loaded {
		add.Label = words.T("Looking…")
	} else if len(c.All) == 0 {
		add.Label = words.T("None yet")
	}
	section.Settings = append(section.Settings, add)
	return section
}

func (c Connectors) row(connector agent.Connector) show.Setting {
	name := connector.Name
	row := show.Setting{Label: Plain(name), Help: Line(connectorState(connector), Plain(site(connector.Address)))}
	switch {
	case c.SigningIn == name:
		row.Help, row.Actions = words.T("Sign in in your browser…"), []show.Action{
			{Label: words.T("Open the page"), Disabled: c.Link == "", Do: func() { c.OpenURL(c.Link) }}, {Label: words.T("Cancel"), Do: c.Cancel},
		}
	case connector.State == agent.NeedsSignIn:
		row.Actions = []show.Action{{Label: words.T("Sign in to it"), Do: func() { c.SignIn(name) }}}
	}
	if job := c.Job; job != nil {
		row.Toggle = &show.Toggle{On: !slices.Contains(job.Off, name), OnChanged: func(on bool) {
			options := job.Options
			if options.Off = slices.DeleteFunc(slices.Clone(job.Off), func(off string) bool { return off == name }); !on {
				options.Off = append(options.Off, name)
			}
			job.Set(options)
		}}
	} else if connector.Own {
		row.Actions = append(row.Actions, show.Action{Label: words.T("Remove…"), Do: func() { c.Remove(name) }})
	}
	return row
}

// site leaves out the rest of an address, which may hold a key.
func site(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return ""
}

func connectorState(connector agent.Connector) string {
	switch connector.State {
	case agent.Connected:
		return words.T("Connected")
	case agent.Connecting:
		return words.T("Connecting…")
	case agent.NeedsSignIn:
		return words.T("Needs you to sign in")
	case agent.Disabled:
		return words.T("Switched off in Claude Code")
	}
	return Line(words.T("Did not start"), Plain(connector.Failure))
}

// AddConnector asks for the address of a connector.
func AddConnector(then func(address string)) Prompt {
	return Prompt{words.T("Add a connector"), words.T("Paste its address, which the service's help pages give. Add only one that you trust: Claude follows what it says."), words.T("Add"), then}
}

// RemoveConnector asks before a connector is removed.
func RemoveConnector(name string, do func()) show.Sheet {
	return confirm(words.T("Remove “%s”?", Plain(name)), words.T("It is removed from Claude Code, wherever you use that on this computer."), words.T("Remove"), do)
}
