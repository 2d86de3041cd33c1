// Package app is Tickmark's window. It turns the supervisor's views into the widgets' values, and
// the widgets' callbacks into calls on the supervisor.
//
// All of its state belongs to the UI thread. Whatever may wait goes through fetch or attempt.
package app

import (
	"cmp"
	"context"
	"fmt"

	"fyne.io/fyne/v2"

	"tickmark/app/instance"
	"tickmark/app/logfile"
	"tickmark/app/supervisor"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

const appName = "Tickmark"

// Config is what the app needs from its surroundings.
type Config struct {
	Toolkit fyne.App
	// Dispatch runs a function on the UI thread.
	Dispatch   func(func())
	System     System
	Supervisor supervisor.Config
	Version    string
	// Log may be nil.
	Log *logfile.Log
	// SampleSpeed plays the sample job faster than it was recorded.
	SampleSpeed float64
}

// App is the running app.
type App struct {
	config Config
	sup    *supervisor.Supervisor
	window fyne.Window
	ctx    context.Context
	cancel context.CancelFunc
	pacer  pacer
	saver  saver
	tidier tidier

	prefs preferences
	// claude is the path that the command line gave, which wins over the one in the preferences.
	claude string

	shell     *widgets.Shell
	sidebar   sidebar
	newJob    newJobPage
	job       jobPage
	sheet     sheet
	setup     setupFlow
	attention attention
}

// New opens the history and the window.
func New(config Config) (*App, error) {
	a := &App{config: config}
	a.ctx, a.cancel = context.WithCancel(context.Background())
	config.Supervisor.Changed = a.changed
	var err error
	if a.sup, err = supervisor.Open(config.Supervisor); err != nil {
		return nil, err
	}
	a.loadPreferences()
	a.newJob.draft.message, _ = a.sup.Draft("") // The app is worth opening without its draft.
	a.applyTheme()
	// Reading the fonts and starting OpenGL are most of a launch, so they run side by side.
	awaitFonts := look.LoadFonts()
	a.window = config.Toolkit.NewWindow(appName)
	a.window.SetPadded(false)
	a.window.SetMaster()
	a.window.SetCloseIntercept(a.askToQuit)
	a.window.SetOnDropped(func(_ fyne.Position, items []fyne.URI) { a.Drop(items) })
	a.window.Resize(fyne.NewSize(cmp.Or(a.prefs.Width, 1200), cmp.Or(a.prefs.Height, 760)))
	a.window.Show()
	awaitFonts()
	a.build()
	a.newJob.view.Prompt.Focus()
	return a, nil
}

// Window returns the app's one window.
func (a *App) Window() fyne.Window { return a.window }

// build makes the widgets, whose fixed labels are in the language of the moment.
func (a *App) build() {
	words.Use(a.prefs.Language)
	a.sheet.build(a)
	a.sidebar.build(a)
	a.newJob.build(a)
	a.job.build(a)
	a.shell = widgets.NewShell(a.sidebar.view)
	a.shell.SetWidths(a.prefs.Sidebar, a.prefs.Side)
	a.shell.OnWidthsChanged = func(sidebar, side float32) {
		a.prefs.Sidebar, a.prefs.Side = sidebar, side
		a.savePreferences()
	}
	a.window.SetMainMenu(a.mainMenu())
	a.window.SetContent(a.shell)
	a.turnPage()
}

// Begin does what can wait until the window is on screen.
func (a *App) Begin(launch instance.Launch) {
	a.newJob.crash = a.config.Log != nil && a.config.Log.Crash != ""
	a.claude = launch.Claude
	a.useClaude()
	a.attempt(a.sup.LoadJobs, nil)
	a.offerTray()
	a.Launch(launch)
	fetch(a, a.sup.Interrupted, func(ids []string, _ error) {
		if len(ids) > 0 && launch.Prompt == "" {
			a.openJob(ids[0])
		}
	})
}

// Launch does what a command line asks for.
func (a *App) Launch(launch instance.Launch) {
	if launch.Changed != "" {
		a.attempt(a.withJob(launch.Changed, (*supervisor.Job).Refresh), nil)
	}
	if launch.Claude != "" && launch.Claude != a.claude {
		a.claude = launch.Claude
		a.useClaude()
	}
	if launch.Folder == "" && launch.Prompt == "" {
		return
	}
	a.showNewJob()
	if launch.Prompt == "" {
		a.newJob.choose(launch.Folder)
	} else {
		a.newJob.startAtOnce(launch.Folder, launch.Prompt)
	}
}

// Close stops every job and stores what is left to store. It is for after the UI thread has ended.
func (a *App) Close() error {
	a.cancel()
	if size := a.window.Canvas().Size(); !size.IsZero() {
		a.prefs.Width, a.prefs.Height = size.Width, size.Height
		a.savePreferences()
	}
	a.saver.finish()
	return a.sup.Close()
}

// turnPage puts the new-job page or the open job in the window.
func (a *App) turnPage() {
	if a.job.shown == nil {
		a.shell.SetPages(a.newJob.view, nil)
	} else {
		a.shell.SetPages(a.job.pane, a.job.side.view)
	}
	a.shell.ShowSide(false)
	a.draw()
}

func (a *App) showNewJob() {
	a.job.opening = ""
	a.job.show(nil)
	a.newJob.view.Prompt.Focus()
}

// draw brings the whole window up to date. Widgets repaint only what differs.
func (a *App) draw() {
	listing := a.sup.Jobs()
	a.sidebar.draw(listing)
	a.attention.watch(a, listing)
	if a.job.shown == nil {
		a.newJob.draw()
	} else {
		a.job.draw()
	}
	a.sheet.draw()
	a.tidier.soon()
	if title := a.title(listing); title != a.window.Title() {
		a.window.SetTitle(title)
	}
}

func (a *App) title(listing supervisor.Listing) string {
	title := appName
	if shown := a.job.shown; shown != nil && shown.view.Counts.Total > 0 {
		title = words.T("%d of %d", shown.view.Counts.Done, shown.view.Counts.Total) + " · " + title
	}
	if asks := countAsks(listing); asks > 0 {
		title = fmt.Sprintf("(%d) %s", asks, title)
	}
	return title
}

func (a *App) askToQuit() {
	working := len(a.sup.Jobs().Live)
	if working == 0 {
		a.config.System.Quit()
		return
	}
	a.window.RequestFocus()
	a.confirm(words.N("%d job is still at work", "%d jobs are still at work", working),
		words.T("Quitting stops Claude. What was done so far is kept, and you can continue later."),
		words.T("Stop and quit"), a.config.System.Quit)
}
