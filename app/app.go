// Package app is Tickmark's window. It opens the backend, gives each page what it needs, and puts the
// pages into the window.
package app

import (
	"cmp"
	"io/fs"

	"fyne.io/fyne/v2"

	"tickmark/app/backend"
	"tickmark/app/instance"
	"tickmark/app/job"
	"tickmark/app/logfile"
	"tickmark/app/page/install"
	"tickmark/app/page/instructions"
	"tickmark/app/page/jobpage"
	"tickmark/app/page/manage"
	"tickmark/app/page/newjob"
	"tickmark/app/page/saved"
	"tickmark/app/page/settings"
	"tickmark/app/page/sidebar"
	"tickmark/app/prefs"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words/toolkit"
)

// Config is what the app needs from its surroundings.
type Config struct {
	Toolkit fyne.App
	// Dispatch runs a function on the UI thread.
	Dispatch func(func())
	System   ui.System
	Backend  backend.Config
	Version  string
	// Docs holds the folder docs, with the pages of the guide.
	Docs fs.FS
	// Log may be nil.
	Log *logfile.Log
	// SampleSpeed plays the sample job faster than it was recorded.
	SampleSpeed float64
}

// App is the running app. It belongs to the UI thread.
type App struct {
	config  Config
	backend *backend.Backend
	window  fyne.Window
	ui      ui.Window
	prefs   *prefs.Store

	install   *install.Flow
	sidebar   *sidebar.Page
	newJob    *newjob.Page
	job       *jobpage.Page
	opener    *jobpage.Opener
	manage    manage.Sheets
	settings  settings.Sheet
	saved     saved.Page
	instruct  func(folder string)
	attention attention

	shell *widgets.Shell
	// styled holds the preferences that the window follows, and framed the job page's count of turns.
	styled prefs.Preferences
	framed int
}

// New opens the history and the window.
func New(config Config) (*App, error) {
	loop := ui.NewLoop(config.Dispatch)
	config.Backend.Changed = loop.Changed
	b, err := backend.Open(config.Backend)
	if err != nil {
		return nil, err
	}
	a := &App{config: config, backend: b, prefs: prefs.Open(loop, b.Choices, b.Drafts)}
	a.styled = a.prefs.Get()
	a.applyTheme()
	// Reading the fonts and starting OpenGL are most of a launch, so they run side by side.
	awaitFonts := look.LoadFonts()
	a.window = config.Toolkit.NewWindow(present.AppName)
	a.window.SetPadded(false)
	a.window.SetMaster()
	a.window.SetCloseIntercept(a.askToQuit)
	a.window.SetOnDropped(func(_ fyne.Position, items []fyne.URI) { a.Drop(items) })
	size := fyne.NewSize(cmp.Or(a.styled.Width, 1200), cmp.Or(a.styled.Height, 760))
	a.window.Resize(size)
	a.window.Show()
	a.fitScreen(size)
	awaitFonts()
	toolkit.Use(a.styled.Language)
	// The frame is drawn first, so that each other view has its language, place and size when it is.
	loop.Watch(a.drawFrame)
	a.ui = ui.NewWindow(loop, config.Toolkit, a.window, config.System, config.Backend.Home)
	a.makePages()
	a.newJob.View.Prompt.Focus()
	return a, nil
}

func (a *App) makePages() {
	b := a.backend
	a.install = install.New(a.ui, b.Claude, a.prefs, b.Choices)
	a.manage = manage.Sheets{Window: a.ui, Jobs: b.Jobs, Copies: b.Copies, Deleted: func(id string) {
		if a.job.Opening() == id {
			a.showNewJob()
		}
		a.opener.Forget(id)
	}}
	a.instruct = instructions.Sheet{Window: a.ui, Prefs: a.prefs, Claude: b.Claude}.Open
	started := func(j *job.Job) {
		a.sidebar.ClearSearch()
		a.opener.Started(j)
	}
	a.saved = saved.Page{
		Window: a.ui, Saved: b.Saved, Jobs: b.Jobs, Readiness: b.Claude.Readiness,
		Started: func(j *job.Job) {
			a.job.Leave()
			started(j)
		},
		Refused: func(cause error, retry func()) {
			a.showNewJob()
			a.newJob.Refused(cause, retry)
		},
	}
	a.job = jobpage.New(jobpage.Config{
		Window: a.ui, Jobs: b.Jobs, Copies: b.Copies, Documents: b.Documents, Install: a.install, Prefs: a.prefs,
		NewJob: a.showNewJob, Export: a.manage.Export, DoAgain: a.saved.DoAgain, ShowDetails: func() { a.shell.ShowSide(true) },
	})
	a.opener = jobpage.NewOpener(a.job, a.config.SampleSpeed)
	var crash string
	if a.config.Log != nil {
		crash = a.config.Log.Crash
	}
	a.newJob = newjob.New(newjob.Config{
		Window: a.ui, Jobs: b.Jobs, Next: b.Next, Install: a.install, Prefs: a.prefs, Crash: crash, WatchSample: a.opener.WatchSample,
		Showing: func() bool { return a.job.Shown() == nil }, Started: started, Instruct: a.instruct,
	})
	a.settings = settings.Sheet{
		Window: a.ui, Prefs: a.prefs, Install: a.install, Choices: b.Choices, Copies: b.Copies, Python: b.Python,
		NewJob: a.showNewJob, DefaultsChanged: a.newJob.UseDefaults, FreeSpace: a.manage.FreeSpace, Instruct: a.instruct,
	}
	a.sidebar = sidebar.New(sidebar.Config{
		Window: a.ui, Jobs: b.Jobs, Readiness: b.Claude.Readiness, Selected: a.job.Opening,
		NewJob: a.showNewJob, Settings: a.settings.Open, Open: a.opener.Open, OpenAt: a.opener.OpenAt,
		Rename: a.manage.Rename, Delete: a.manage.Delete, DoAgain: a.saved.DoAgain,
		Saved: b.Saved, Edit: a.saved.Edit, SavedMenu: a.saved.Menu,
	})
	a.buildFrame()
	a.ui.Watch(func() {
		a.attention.watch(b.Jobs.Jobs(), a.notify)
		a.attention.watchSchedules(b.Saved.List(), a.notify)
	})
}

// Window returns the app's one window.
func (a *App) Window() fyne.Window { return a.window }

// Begin does what can wait until the window is on screen.
func (a *App) Begin(launch instance.Launch) {
	a.install.Use(launch.Claude)
	a.ui.Sheets.Attempt(func() error {
		_ = a.backend.Copies.ClearEarlier()
		return a.backend.Begin(present.Wording())
	}, nil)
	launch.Claude = ""
	a.Launch(launch)
	ui.Fetch(a.ui.Loop, a.backend.Copies.Interrupted, func(ids []string, _ error) {
		if len(ids) > 0 && launch.Prompt == "" {
			a.opener.Open(ids[0])
		}
	})
}

// Launch does what a command line asks for.
func (a *App) Launch(launch instance.Launch) {
	if launch.Changed != "" {
		a.ui.Sheets.Attempt(a.backend.Jobs.With(launch.Changed, (*job.Job).Refresh), nil)
	}
	if launch.Claude != "" {
		a.install.Use(launch.Claude)
	}
	if launch.Folder == "" && launch.Prompt == "" {
		return
	}
	a.showNewJob()
	if launch.Prompt == "" {
		a.newJob.Choose(launch.Folder)
	} else {
		a.newJob.StartAtOnce(launch.Folder, launch.Prompt)
	}
}

// Close stops every job and stores what is left to store. It is for after the UI thread has ended.
func (a *App) Close() error {
	a.ui.Close()
	size := a.window.Canvas().Size()
	a.prefs.Close(size.Width, size.Height)
	return a.backend.Close()
}

func (a *App) showNewJob() {
	a.job.Leave()
	a.newJob.View.Prompt.Focus()
}

func (a *App) askToQuit() {
	working := len(a.backend.Jobs.Jobs().Live)
	if working == 0 {
		a.config.System.Quit()
		return
	}
	a.comeForward()
	a.ui.Sheets.Show(present.ConfirmQuit(working, a.config.System.Quit))
}
