package app

import (
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"
	"github.com/BurntSushi/toml"
	"github.com/sirupsen/logrus"

	"tickmark/app/backend"
	"tickmark/app/cli"
	"tickmark/app/desktop"
	"tickmark/app/instance"
	"tickmark/app/logfile"
	"tickmark/app/memory"
	"tickmark/app/ui"
)

// Main runs the program, given its arguments, FyneApp.toml, its icon and the pages of its guide, and returns the exit code.
func Main(args []string, metadata string, icon []byte, docs fs.FS) int {
	desktop.AttachConsole()
	memory.Pace()
	var file struct {
		Details    struct{ ID, Name, Version string }
		Migrations map[string]bool
	}
	if _, err := toml.Decode(metadata, &file); err != nil {
		panic(err) // The file is part of the program.
	}
	about := fyne.AppMetadata{
		ID: file.Details.ID, Name: file.Details.Name, Version: file.Details.Version, Migrations: file.Migrations,
		Icon: fyne.NewStaticResource("Icon.png", icon), Release: true,
	}
	config := cli.Surroundings()
	return cli.Program{
		Version: about.Version, Config: config, Stdout: os.Stdout, Stderr: os.Stderr,
		Window: func(launch instance.Launch) error { return runWindow(about, config, docs, launch) },
	}.Run(args)
}

func runWindow(about fyne.AppMetadata, surroundings backend.Config, docs fs.FS, launch instance.Launch) error {
	log.SetOutput(toolkitLog{})
	claim, err := instance.Claim(surroundings.Data, launch)
	if errors.Is(err, instance.ErrHandedOver) {
		return nil
	}
	fyneapp.SetMetadata(about)
	surroundings.StayAwake = desktop.StayAwake
	config := Config{
		Toolkit: fyneapp.NewWithID(about.ID), Dispatch: ui.OnUIThread, System: ui.RealSystem(),
		Backend: surroundings, Version: about.Version, Docs: docs,
	}
	if err != nil {
		return refuse(config, err)
	}
	defer func() { _ = claim.Close() }()
	// The app is worth more than its log, so it also runs without one.
	if config.Log, err = logfile.Open(filepath.Join(surroundings.Data, "logs")); err == nil {
		defer func() { _ = config.Log.Close() }()
	}
	logrus.WithField("version", about.Version).Info("started")
	a, err := New(config)
	if err != nil {
		return refuse(config, err)
	}
	config.Toolkit.Lifecycle().SetOnStarted(func() { a.Begin(launch) })
	config.Toolkit.Lifecycle().SetOnEnteredForeground(func() { a.SetInFront(true) })
	config.Toolkit.Lifecycle().SetOnExitedForeground(func() { a.SetInFront(false) })
	dropStopHook(config.Toolkit.Lifecycle())
	go a.serve(claim.Launches())
	a.window.ShowAndRun()
	// Signals and the system's own Quit skip every callback, so the jobs are stopped here.
	return a.Close()
}

// dropStopHook leaves Fyne nothing to call as it stops. Fyne 2.7.3 queues that call while it drains its
// queue, and now and then waits for it for ever. Its own hook only saves preferences, and ours are in the history.
func dropStopHook(lifecycle fyne.Lifecycle) {
	if hooked, ok := lifecycle.(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		hooked.SetOnStoppedHookExecuted(nil)
	}
}

// serve takes over later launches until the app closes.
func (a *App) serve(launches <-chan instance.Launch) {
	for {
		select {
		case launch := <-launches:
			a.ui.Post(func() {
				if launch.Changed == "" {
					a.comeForward()
				}
				a.Launch(launch)
			})
		case <-a.ui.Done():
			return
		}
	}
}
