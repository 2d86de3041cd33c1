// Package newjob is the page on which a job is described and started.
package newjob

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/app/page/connectors"
	"tickmark/app/page/install"
	"tickmark/app/prefs"
	"tickmark/app/present"
	"tickmark/app/supervisor"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/tracker/paths"
	"tickmark/widgets"
	"tickmark/widgets/show"
)

// Config is what the page needs.
type Config struct {
	ui.Window
	Jobs    *supervisor.Supervisor
	Next    *backend.Preparer
	Install *install.Flow
	Prefs   *prefs.Store
	// Crash is the path of the last run's crash report, if it left one.
	Crash string
	// Showing reports whether the page is in the window.
	Showing func() bool
	// Started is given a new job, which it must release.
	Started     func(*job.Job)
	WatchSample func()
	// Instruct opens the instructions for a folder.
	Instruct func(folder string)
}

// Page is the page.
type Page struct {
	Config
	View   *widgets.NewJob
	Notice *widgets.Notice
	Draft  *prefs.Draft

	state  *ui.State[state]
	warmed time.Time
}

type state struct {
	paths.Folders
	// options is nil while they are those of the preferences.
	options *tracker.Options
	// starting is set while the request is on its way, so that it goes once.
	starting bool
	// problem is why the last start came to nothing, and retry tries that again.
	problem error
	retry   func()
	// crashSeen is set once the person has seen that the last run crashed.
	crashSeen bool
}

// New returns the page. It reads the draft, and so comes before the window is on screen.
func New(config Config) *Page {
	p := &Page{Config: config, Draft: config.Prefs.Draft(""), state: ui.NewState(config.Loop, state{})}
	p.Build()
	p.Watch(p.draw)
	return p
}

// Build makes the widgets, whose fixed labels are in the language of the moment.
func (p *Page) Build() {
	p.View, p.Notice = widgets.NewNewJob(), widgets.NewNotice()
	p.View.Prompt.SetText(p.Draft.Message().Text)
	p.View.Prompt.OnChanged, p.View.Prompt.OnLongPaste = p.typed, p.Draft.Paste
	p.View.Prompt.OnEmptyPaste = func() { p.Desktop.PastePicture(p.Draft.PastePicture) }
	p.View.OnStart, p.View.OnChooseFolder, p.View.OnRemoveAttachment = p.start, p.pickFolder, p.Draft.Detach
	p.View.OnAttach = func() { p.Desktop.PickAttachments(p.Draft.Attach) }
}

func (p *Page) draw() {
	if !p.Showing() {
		return
	}
	s, ready := p.state.Get(), p.Next.State()
	p.View.Set(present.NewJob{
		Folder: s.Folder, Recent: p.Jobs.Jobs().RecentFolders(), Ready: ready, Rules: p.Install.Claude.OwnRules(ready.Folder),
		Claude: p.Install.Claude.Readiness(), Options: p.options(), Draft: p.Draft.Message(), Starting: s.starting,
		Choose: p.Choose, Suggest: p.suggest, NewFolder: p.makeFolder, WatchSample: p.WatchSample,
		MoreFolders: p.moreFolders, Instructions: func() { p.Instruct(ready.Folder) },
		Connectors:  func() { connectors.OpenFor(p.Window, p.Install.Claude, ready.Folder, p.options, p.Showing) },
		MoreOptions: func() { p.Sheets.Open(func() show.Sheet { return p.options().Sheet(false) }) },
	}.Page())
	if notice, ok := p.card(); ok {
		p.Notice.Set(notice)
		p.View.SetCard(p.Notice)
	} else {
		p.View.SetCard(nil)
	}
}

func (p *Page) card() (show.Notice, bool) {
	if notice, ok := p.Install.Card(); ok {
		return notice, true
	}
	s := p.state.Get()
	if s.problem != nil {
		return p.Install.Obstacle(present.Obstacle{Err: s.problem, New: true, Retry: s.retry, Dismiss: p.dismiss, Locate: p.pickFolder}), true
	}
	if notice, ok := present.ReadinessCard(p.Install.Claude.Readiness(), p.Install.Actions(nil)); ok || p.Crash == "" || s.crashSeen {
		return notice, ok
	}
	return present.CrashCard(p.Crash, func() { p.Desktop.Reveal(p.Crash) }, func() { p.state.Update(func(s *state) { s.crashSeen = true }) }), true
}

// Refused shows why a job could not start.
func (p *Page) Refused(cause error, retry func()) {
	p.state.Update(func(s *state) { s.problem, s.retry = cause, retry })
}

func (p *Page) dismiss() { p.state.Update(func(s *state) { s.problem = nil }) }

func (p *Page) options() present.Options {
	o := present.Options{Options: p.Prefs.Get().Options, Models: p.Install.Claude.Readiness().Models, Set: func(options tracker.Options) {
		p.state.Update(func(s *state) { s.options = &options })
		p.warm()
	}}
	if own := p.state.Get().options; own != nil {
		o.Options = *own
	}
	return o
}

// UseDefaults has the next job take the options of the preferences.
func (p *Page) UseDefaults() { p.state.Update(func(s *state) { s.options = nil }) }

func (p *Page) pickFolder() {
	p.Desktop.PickFolder(present.PickFolder, func(folder string) {
		p.Choose(folder)
		p.View.Prompt.Focus()
	})
}

// Folder returns the real path of the chosen folder, if that is known.
func (p *Page) Folder() string { return p.Next.State().Folder }

// Choose sets the folder of the next job.
func (p *Page) Choose(folder string) {
	p.choose(paths.Folders{Folder: folder, More: p.state.Get().More})
}

func (p *Page) choose(folders paths.Folders) {
	p.Next.Prepare(folders)
	p.state.Update(func(s *state) { s.Folders, s.problem = folders, nil })
	p.warm()
}

func (p *Page) moreFolders() {
	p.Sheets.Open(func() show.Sheet {
		chosen := p.state.Get().Folders
		return present.MoreFolders{
			More: chosen.More, Problem: p.Next.State().Err, Pick: func(then func(string)) { p.Desktop.PickFolder(present.PickMore, then) },
			Set: func(more []paths.Extra) { p.choose(paths.Folders{Folder: chosen.Folder, More: more}) },
		}.Sheet()
	})
}

func (p *Page) makeFolder() {
	p.Sheets.Ask(present.NameFolder(func(name string) {
		p.Desktop.PickFolder(present.PickParent, func(parent string) {
			folder := filepath.Join(parent, present.FileName(name))
			p.Sheets.Attempt(func() error { return os.Mkdir(folder, 0o777) }, func() { p.Choose(folder) })
		})
	}), "")
}

func (p *Page) typed(text string) {
	p.Draft.Write(text)
	if time.Since(p.warmed) > 10*time.Second {
		p.warm()
	}
	if errors.Is(p.state.Get().problem, message.ErrEmpty) {
		p.dismiss()
	}
}

func (p *Page) suggest(text string) {
	if typed := strings.TrimSpace(p.Draft.Message().Text); typed != "" && !slices.Contains(present.StarterPrompts(), typed) {
		text = typed + "\n" + text
	}
	p.View.Prompt.SetText(text)
	p.View.Prompt.Focus()
	p.typed(text)
}

// warm has Claude Code started while the person types.
func (p *Page) warm() {
	if folders := p.state.Get().Folders; folders.Folder != "" {
		p.warmed = time.Now()
		p.Next.Warm(folders, p.options().Options)
	}
}
