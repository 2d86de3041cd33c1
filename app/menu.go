package app

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/words"
)

// mainMenu holds every shortcut, since a focused text box swallows those of the canvas.
func (a *App) mainMenu() *fyne.MainMenu {
	item := func(label string, key fyne.KeyName, action func()) *fyne.MenuItem {
		entry := fyne.NewMenuItem(label, func() {
			// A sheet is answered before anything else is done.
			if !a.sheet.view.IsOpen() {
				action()
				a.draw()
			}
		})
		if key != "" {
			entry.Shortcut = &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
		}
		return entry
	}
	quit := item(words.T("Quit"), fyne.KeyQ, nil)
	quit.IsQuit, quit.Action = true, a.askToQuit
	if runtime.GOOS == "windows" {
		quit.Label, quit.Shortcut = words.T("Exit"), nil
	}
	about := item(words.T("About"), "", a.showAbout)
	if runtime.GOOS == "darwin" {
		about.Label = "About" // Only under this label does Fyne give it the app menu's own About item.
	}
	tab := func(label string, key fyne.KeyName, tab int) *fyne.MenuItem {
		return item(label, key, a.needsJob(false, func() {
			a.job.shown.side.tab = tab
			a.shell.ShowSide(true)
		}))
	}
	line, p := fyne.NewMenuItemSeparator, &a.job
	own := func(action func()) func() { return a.needsJob(true, action) }
	return fyne.NewMainMenu(
		fyne.NewMenu(words.T("File"),
			item(words.T("New job"), fyne.KeyN, a.showNewJob),
			item(words.T("Open…"), fyne.KeyO, a.pickRecording),
			item(words.T("Export…"), fyne.KeyE, a.needsJob(false, a.exportJob)),
			line(), item(words.T("Settings…"), fyne.KeyComma, a.showSettings),
			line(), quit),
		fyne.NewMenu(words.T("Job"),
			item(words.T("Go to what needs me"), fyne.KeyJ, a.goToAsk),
			item(words.T("Write to Claude"), fyne.KeyL, own(func() { p.pane.Composer.Message.Focus() })),
			item(words.T("Stop"), fyne.KeyPeriod, own(func() { p.shown.job.Stop() })),
			line(), item(words.T("Options…"), "", own(a.showJobOptions)),
			item(words.T("Open folder"), "", own(p.openFolder)),
			item(words.T("Rename…"), fyne.KeyR, own(func() { a.renameJob(p.shown.job.ID) })),
			item(words.T("Delete…"), fyne.KeyD, own(func() { a.deleteJob(p.shown.job.ID) }))),
		fyne.NewMenu(words.T("View"),
			item(words.T("Search"), fyne.KeyF, func() { a.sidebar.view.Search.Focus() }),
			item(words.T("Tasks"), fyne.KeyT, a.needsJob(false, func() {
				a.shell.ShowSide(false)
				p.pane.Tasks.Focus()
			})),
			line(), tab(words.T("This task"), fyne.Key1, taskTab), tab(words.T("All changes"), fyne.Key2, changesTab),
			tab(words.T("Conversation"), fyne.Key3, conversationTab), tab(words.T("Log"), fyne.Key4, logTab)),
		fyne.NewMenu(words.T("Help"),
			item(words.T("Watch a sample job"), "", a.watchSample),
			item(words.T("Copy diagnostics"), "", a.copyDiagnostics),
			about),
	)
}

// needsJob guards an action on the shown job, which has to be one of the person's if own is set.
func (a *App) needsJob(own bool, action func()) func() {
	return func() {
		if shown := a.job.shown; shown == nil || own && shown.job == nil {
			a.inform(words.T("Open a job first"), paragraphs(words.T("Pick one of your jobs from the list at the left."))...)
			return
		}
		action()
	}
}

// goToAsk takes the keyboard to the shown job's card, or else turns to a job that needs the person.
func (a *App) goToAsk() {
	shown := a.job.shown
	if shown == nil || !needsPerson(shown.view.Job) {
		for _, live := range a.sup.Jobs().Live {
			if needsPerson(live.Job) {
				a.openJob(live.ID)
				return
			}
		}
	}
	if shown == nil {
		a.newJob.notice.Focus()
		return
	}
	a.shell.ShowSide(false)
	a.job.focusCard()
}
