package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/app/page/guide"
	"tickmark/app/present"
	"tickmark/tracker"
	"tickmark/widgets/show"
)

func (a *App) menuActions() present.MenuActions {
	// withJob guards an action on the shown job, which has to be one of the person's if own is set.
	withJob := func(own bool, action func()) func() {
		return func() {
			if a.job.Shown() == nil || own && !a.job.Actions().Own {
				a.ui.Sheets.Show(present.NeedsJob())
			} else {
				a.job.CloseViewer()
				action()
			}
		}
	}
	return present.MenuActions{
		NewJob: a.showNewJob, Open: a.opener.PickRecording, Settings: a.settings.Open, Quit: a.askToQuit, GoToAsk: a.goToAsk,
		WatchSample: a.opener.WatchSample, CopyDiagnostics: a.copyDiagnostics,
		Search: func() {
			a.job.CloseViewer()
			a.sidebar.View.Search.Focus()
		},
		Guide:       func() { guide.Open(a.ui, a.config.Docs, guide.Start) },
		About:       func() { a.ui.Sheets.Show(present.About(a.config.Version, a.copyDiagnostics)) },
		Export:      withJob(false, func() { a.job.Actions().Export() }),
		Write:       withJob(true, a.job.View.Composer.Message.Focus),
		Stop:        withJob(true, func() { a.job.Actions().Stop() }),
		Options:     withJob(true, func() { a.job.Actions().Options() }),
		OpenFolder:  withJob(true, func() { a.job.Actions().OpenFolder() }),
		DoAgain:     withJob(true, func() { a.job.Actions().DoAgain() }),
		MoreFolders: withJob(true, func() { a.job.Actions().MoreFolders() }),
		Connectors:  withJob(true, func() { a.job.Actions().Connectors() }),
		Instructions: func() {
			if a.job.CloseViewer(); a.job.Shown() != nil && a.job.Actions().Own {
				a.instruct(a.job.Shown().Folder)
			} else {
				a.instruct(a.newJob.Folder())
			}
		},
		Rename: withJob(true, func() { a.manage.Rename(a.job.Shown().ID) }),
		Delete: withJob(true, func() { a.manage.Delete(a.job.Shown().ID) }),
		Tasks: withJob(false, func() {
			a.shell.ShowSide(false)
			a.job.View.Thread.Focus()
		}),
		ShowTab: func(tab present.Tab) {
			withJob(false, func() {
				a.job.ShowTab(tab)
				a.shell.ShowSide(true)
			})()
		},
	}
}

func (a *App) mainMenu() *fyne.MainMenu {
	bar := fyne.NewMainMenu()
	for _, menu := range present.MenuBar(a.menuActions()) {
		// A sheet is answered before anything else is done.
		bar.Items = append(bar.Items, menuOf(menu, func() bool { return a.ui.Sheets.IsOpen() || a.ui.Desktop.Picking() }))
	}
	return bar
}

// menuOf returns a menu whose items, all but Quit, do nothing while it is blocked.
func menuOf(value show.Menu, blocked func() bool) *fyne.Menu {
	menu := fyne.NewMenu(value.Title)
	for _, item := range value.Items {
		entry := &fyne.MenuItem{Label: item.Label, IsSeparator: item.Label == "", IsQuit: item.Quit, Action: func() {
			if item.Quit || !blocked() {
				item.Do()
			}
		}}
		if item.Key != "" {
			entry.Shortcut = &desktop.CustomShortcut{KeyName: fyne.KeyName(item.Key), Modifier: fyne.KeyModifierShortcutDefault}
		}
		menu.Items = append(menu.Items, entry)
	}
	return menu
}

// goToAsk takes the keyboard to the shown job's card, or else turns to a job that needs the person.
func (a *App) goToAsk() {
	a.job.CloseViewer()
	shown := a.job.Shown()
	if shown == nil || !shown.Phase().NeedsPerson() {
		for _, live := range a.backend.Jobs.Jobs().Live {
			if live.Phase().NeedsPerson() {
				a.opener.Open(live.ID)
				return
			}
		}
		for _, ended := range a.backend.Jobs.Jobs().Earlier {
			if ended.Wants.What != tracker.WantsNothing && (shown == nil || shown.Wants.What == tracker.WantsNothing) {
				a.opener.Open(ended.ID)
				return
			}
		}
	}
	if shown == nil {
		a.newJob.Notice.Focus()
		return
	}
	a.shell.ShowSide(false)
	a.job.FocusCard()
}
