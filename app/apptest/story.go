// Package apptest drives the app as a person does: it reads what is drawn, and clicks and types.
//
// A Story runs the app in Fyne's software driver, with the test's goroutine as the UI thread. A
// Window runs the built program on a display of its own. Both use the real Claude Code.
package apptest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tickmark/agent/agenttest"
	"tickmark/app"
	"tickmark/app/backend"
	"tickmark/app/instance"
	"tickmark/app/ui"
)

// patience only bounds a test that has gone wrong.
const patience = 2 * time.Minute

// Story is one person's use of the app.
type Story struct {
	*agenttest.Rig
	App *app.App
	// Config and Claude may be changed before Open.
	Config app.Config
	Claude string
	// Picks is what the next file dialog returns.
	Picks []string
	// ClickNotification clicks the latest.
	ClickNotification func()
	// AtSignIn is whether the system would open the app then.
	AtSignIn atomic.Bool

	t     testing.TB
	queue chan func()

	mu sync.Mutex
	// outside lists what the app asked of the system, such as "open FILE".
	outside []string
}

// NewStory readies a story whose model follows a script. The app is not open yet.
func NewStory(t testing.TB, script agenttest.Script) *Story {
	t.Helper()
	s := &Story{Rig: agenttest.New(t, script), t: t}
	s.Claude = s.Rig.Claude
	asked := func(what string) func(string) error {
		return func(target string) error {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.outside = append(s.outside, what+" "+target)
			return nil
		}
	}
	pick := func(string, string) (string, error) { return s.Picks[0], nil }
	s.Config = app.Config{
		Version: "1.2.3", SampleSpeed: 50, Docs: os.DirFS("../.."),
		Backend: backend.Config{Data: filepath.Join(t.TempDir(), "data"), Home: s.Home},
		System: ui.System{
			Notify: func(title, body string, clicked func()) {
				s.ClickNotification = clicked
				_ = asked("notify")(title + ": " + body)
			},
			OpenURL: asked("visit"), OpenFile: asked("open"), OpenFolder: asked("open"), Reveal: asked("reveal"),
			ChooseFolder:   pick,
			ChooseFiles:    func(string, string) ([]string, error) { return s.Picks, nil },
			ChooseOpenFile: func(title, start string, _ ...string) (string, error) { return pick(title, start) },
			ChooseSaveFile: func(title, start, _ string) (string, error) { return pick(title, start) },
			WorkArea:       func() (int, int) { return 1920, 1080 },
			OpensAtSignIn:  s.AtSignIn.Load,
			OpenAtSignIn: func(on bool) error {
				s.AtSignIn.Store(on)
				return nil
			},
			Quit: func() { _ = asked("quit")("") },
		},
	}
	t.Cleanup(s.Close)
	return s
}

// Begin returns a story in which the app is open and the rig's folder is chosen.
func Begin(t testing.TB, script agenttest.Script) *Story {
	t.Helper()
	s := NewStory(t, script)
	s.Open()
	s.ChooseFolder(s.Folder)
	return s
}

// Open starts the app, or starts it again on the same data.
func (s *Story) Open() {
	s.t.Helper()
	s.Close()
	queue := make(chan func(), 4096)
	s.queue, s.Config.Dispatch = queue, func(work func()) { queue <- work }
	s.Config.Toolkit, s.Config.Backend.Env = test.NewApp(), s.Env
	var err error
	if s.App, err = app.New(s.Config); err != nil {
		s.t.Fatal(err)
	}
	s.App.Begin(instance.Launch{Claude: s.Claude})
}

// Close quits the app, if it is open.
func (s *Story) Close() {
	if s.App == nil {
		return
	}
	if err := s.App.Close(); err != nil {
		s.t.Error(err)
	}
	s.App.Window().Close()
	s.App = nil
}

// Until runs the app until something is so.
func (s *Story) Until(what string, so func() bool) {
	s.t.Helper()
	giveUp := time.After(patience)
	for !so() {
		select {
		case work := <-s.queue:
			work()
		case <-time.After(20 * time.Millisecond):
		case <-giveUp:
			s.t.Fatalf("waited in vain for %s. The screen reads:\n%s", what, s.Screen())
		}
	}
}

// ChooseFolder picks a folder for a new job.
func (s *Story) ChooseFolder(folder string) {
	s.t.Helper()
	s.Picks = []string{folder}
	s.Click("Choose folder…")
	s.See(filepath.Base(folder) + " in " + filepath.Base(filepath.Dir(folder)))
}

// Start types a request and presses Start.
func (s *Story) Start(request string) {
	s.t.Helper()
	s.Menu("New job")
	s.Type(request)
	s.Click("Start")
}

// Send types a message in the shown job and presses Send.
func (s *Story) Send(message string) {
	s.t.Helper()
	s.Menu("Write to Claude")
	s.Type(message)
	s.Click("Send")
}

// Menu chooses an item of the main menu.
func (s *Story) Menu(label string) {
	s.t.Helper()
	for _, menu := range s.App.Window().MainMenu().Items {
		if at := slices.IndexFunc(menu.Items, func(item *fyne.MenuItem) bool { return item.Label == label }); at >= 0 {
			menu.Items[at].Action()
			return
		}
	}
	s.t.Fatalf("no menu has the item %q", label)
}

// Outside returns what the app has asked of the system.
func (s *Story) Outside() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.outside)
}

// Asks waits until the app has asked something of the system.
func (s *Story) Asks(what string) {
	s.t.Helper()
	s.Until(what, func() bool { return slices.Contains(s.Outside(), what) })
}

// Hears waits until some text has reached the model.
func (s *Story) Hears(text string) {
	s.t.Helper()
	s.Until("the model to hear "+text, func() bool { return s.Heard(text) })
}

// Put writes files into the rig's folder.
func (s *Story) Put(files map[string]string) { agenttest.WriteFiles(s.t, s.Folder, files) }

// Files returns the files in a folder, with their contents.
func Files(t testing.TB, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = os.ReadFile(filepath.Join(folder, path))
			files[path] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Holds fails the test unless the rig's folder holds exactly these files.
func (s *Story) Holds(want map[string]string) {
	s.t.Helper()
	if got := Files(s.t, s.Folder); !maps.Equal(got, want) {
		s.t.Fatalf("the folder holds %q, want %q", got, want)
	}
}
