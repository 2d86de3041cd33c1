package present

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Again returns what doing a job again would ask for: its request, with the corrections that followed. For a run
// of a saved job, which is given as was, the corrections are added to that.
func Again(view *job.View, was history.Saved) history.Saved {
	saved := was
	if was.ID == "" {
		saved = history.Saved{
			Name: view.Title, Request: view.Request, Folders: view.Folders(), Options: view.Options, When: history.When{Weekday: time.Monday, Day: 1, Minute: 9 * 60},
		}
	}
	saved.Attachments = slices.Clone(saved.Attachments)
	request, first := 0, true
	for entry := range view.Entries.All() {
		if entry.Kind != tracker.FromPerson || entry.Sent.ID == "" {
			continue
		}
		request = cmp.Or(int(entry.Number), request)
		result, text := view.Result(request), entry.Text
		regretted := view.Outcome != tracker.Undone && result.Undone > 0 && result.Standing() == 0
		if first && was.ID == "" || !first && !regretted && entry.State != tracker.CutShort {
			saved.Attachments = append(saved.Attachments, entry.Sent.Attachments...)
		}
		if first = false; !regretted && entry.Sent.Skip == 0 && !strings.Contains(saved.Request, text) && text != view.Request && text != ResumeText() && text != finishText() {
			saved.Request += "\n\n" + words.T("Also: %s", text)
		}
	}
	return saved
}

// SavedJob is the sheet on which a saved job is made or changed.
type SavedJob struct {
	history.Saved
	// Next is when its schedule would first come round, and Fenced whether programs are fenced in on this computer.
	Next             time.Time
	Fenced, AtSignIn bool
	Problem          error

	Set         func(history.Saved)
	SetAtSignIn func(bool)
	Pick        func(what Picking, then func(folder string))
	Save, Run   func()
	// RunElsewhere and Delete are for one that has been saved.
	RunElsewhere, Delete func()
}

// Sheet returns what the sheet shows.
func (s SavedJob) Sheet() show.Sheet {
	save := show.Action{Label: words.T("Save"), Primary: true, Do: s.Save}
	sheet := show.Sheet{Title: words.T("Do this again"), Wide: true, Left: []show.Action{{Label: words.T("Run it now"), Do: s.Run}}}
	if s.Record.Paused != history.NotPaused {
		save.Label = words.T("Save and resume")
	}
	if s.ID != "" {
		sheet.Left = append(sheet.Left, show.Action{Label: words.T("Run in another folder…"), Do: s.RunElsewhere}, show.Action{Label: words.T("Delete…"), Do: s.Delete})
	}
	sheet.Text, sheet.Right = paragraphs(troubleLine(s.Problem).Text, Paused(s.Record)), []show.Action{{Label: words.T("Cancel")}, save}
	sheet.Settings = []show.SettingsSection{
		{Title: words.T("Name"), Input: &show.Input{Text: s.Name, OnChanged: func(text string) { s.edit(func(v *history.Saved) { v.Name = text }) }}},
		{Title: words.T("What Claude is asked, with your later corrections"), Settings: s.attachments(), Input: &show.Input{
			Text: s.Request, Lines: 4, OnChanged: func(text string) { s.edit(func(v *history.Saved) { v.Request = text }) },
		}},
		{Title: words.T("Folder"), Settings: s.folders()},
		s.when(),
	}
	return sheet
}

func (s SavedJob) edit(change func(*history.Saved)) {
	change(&s.Saved)
	s.Set(s.Saved)
}

func (s SavedJob) attachments() (rows []show.Setting) {
	for i, path := range s.Attachments {
		rows = append(rows, show.Setting{Label: Name(path), Help: words.T("Attached to each run"), Actions: []show.Action{{Label: words.T("Remove"), Do: func() {
			s.edit(func(v *history.Saved) { v.Attachments = slices.Delete(slices.Clone(v.Attachments), i, i+1) })
		}}}})
	}
	return rows
}

func (s SavedJob) folders() []show.Setting {
	more := MoreFolders{
		More: s.Folders.More, Pick: func(then func(string)) { s.Pick(PickMore, then) },
		Set: func(more []paths.Extra) { s.edit(func(v *history.Saved) { v.Folders.More = more }) },
	}
	change := show.Action{Label: words.T("Change…"), Do: func() {
		s.Pick(PickFolder, func(folder string) { s.edit(func(v *history.Saved) { v.Folders.Folder = folder }) })
	}}
	return append([]show.Setting{{Label: folderLine(s.Folders.Folder), Actions: []show.Action{more.add(), change}}}, more.rows()...)
}

func (s SavedJob) when() show.SettingsSection {
	options := Options{Options: s.Options, Set: func(options tracker.Options) { s.edit(func(v *history.Saved) { v.Options = options }) }}
	section := show.SettingsSection{
		Title: words.T("When"), Choices: whenChoices(s.Saved, s.Set), Settings: []show.Setting{{Label: words.T("When to ask"), Choice: options.ModeChoice()}},
	}
	var next, limit string
	if other := (tracker.Limits{USD: s.Options.Limits.USD, Turns: s.Options.Limits.Turns}); other != (tracker.Limits{}) {
		limit = words.T("%s.", limitName(other))
	}
	if s.When.Every != history.Never {
		section.Settings = append(section.Settings, atSignIn(s.AtSignIn, s.SetAtSignIn))
		next = words.T("Next on %[1]s %[2]s. If Tickmark is not open then, it runs once when Tickmark next opens.", weekday(s.Next.Weekday()), Date(s.Next))
	}
	if s.When.Every != history.Never && s.Programs && !s.Fenced {
		section.Settings = append(section.Settings, show.Setting{
			Label: words.T("Scheduled runs may run programs, with no fence"), Toggle: &show.Toggle{On: true, OnChanged: func(bool) { s.edit(func(v *history.Saved) { v.Programs = false }) }},
		})
	}
	section.Note.Text = words.Sentences(next, limit, words.T("Each run can be undone."))
	return section
}

// SavedMenu returns the menu of a saved job in the list.
func SavedMenu(run, elsewhere, edit, remove func()) []show.Action {
	return []show.Action{
		{Label: words.T("Run it now"), Do: run}, {Label: words.T("Run in another folder…"), Do: elsewhere},
		{Label: words.T("Edit…"), Do: edit}, {Label: words.T("Delete…"), Do: remove},
	}
}

// DeleteSaved asks before a saved job is deleted.
func DeleteSaved(name string, do func()) show.Sheet {
	return confirm(words.T("Delete “%s”?", name), words.T("It will not run again. Its earlier runs stay in the list."), words.T("Delete"), do)
}
