// Package cli reads the command line, and runs the commands that need no window.
package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/sirupsen/logrus"

	"tickmark/app/backend"
	"tickmark/app/instance"
	"tickmark/app/present"
	"tickmark/tracker/bin"
	"tickmark/tracker/paths"
)

const usage = `Usage:
  tickmark [--claude PATH] [--prompt TEXT] [FOLDER]   open the window; with --prompt, start at once
  tickmark report [--json] JOB                        JOB is an id, "last", or a .jsonl file
  tickmark restore [--task ID | --before-task ID] [--yes] JOB     show what would be put back; with --yes, do it
  tickmark compare BEFORE AFTER                       say what changed between two files
  tickmark --version
`

// usageError is a command line that makes no sense.
type usageError struct{ error }

// Program is what the command line runs.
type Program struct {
	Version        string
	Config         backend.Config
	Stdout, Stderr io.Writer
	// Window opens the window, and returns when it has closed.
	Window func(instance.Launch) error
}

// Surroundings returns the backend's settings for the person who runs the program.
func Surroundings() backend.Config {
	home, _ := os.UserHomeDir() // Claude Code goes by the same variable.
	return backend.Config{Data: filepath.Join(xdg.DataHome, "tickmark"), Home: cmp.Or(home, xdg.Home), Env: os.Environ(), Bin: bin.Put}
}

// Run runs a command line, less the program's name, and returns the exit code.
func (p Program) Run(args []string) int {
	logrus.SetOutput(io.Discard) // The log belongs to the window, which opens it.
	run := p.open
	commands := map[string]func([]string) error{"report": p.report, "restore": p.restore, "compare": p.compare}
	if len(args) > 0 && commands[args[0]] != nil {
		run, args = commands[args[0]], args[1:]
	}
	err := run(args)
	if wrong, ok := errors.AsType[usageError](err); ok {
		if errors.Is(wrong.error, flag.ErrHelp) {
			p.say("%s", usage)
			return 0
		}
		_, _ = fmt.Fprintf(p.Stderr, "tickmark: %s\n%s", present.Plain(err.Error()), usage)
		return 2
	}
	if err != nil {
		_, _ = fmt.Fprintln(p.Stderr, "tickmark:", present.Plain(err.Error()))
		if _, advice, known := present.Problem(err); known && advice != "" {
			_, _ = fmt.Fprintln(p.Stderr, advice)
		}
		return 1
	}
	return 0
}

func (p Program) say(format string, args ...any) { _, _ = fmt.Fprintf(p.Stdout, format, args...) }

// backend opens the data folder, and says where that is if it cannot.
func (p Program) backend() (*backend.Backend, error) {
	app, err := backend.Open(p.Config)
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", p.Config.Data, err)
	}
	return app, nil
}

// operand parses flags on either side of the one operand, which may be missing.
func operand(flags *flag.FlagSet, args []string) (string, error) {
	flags.SetOutput(io.Discard)
	if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
		return "", wrong(err)
	}
	first := flags.Arg(0)
	if err := flags.Parse(flags.Args()[1:]); err != nil {
		return "", wrong(err)
	}
	if flags.NArg() > 0 {
		return "", wrong(fmt.Errorf("%q is one argument too many; a name with spaces needs quotes", flags.Arg(0)))
	}
	return first, nil
}

func wrong(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func jobOperand(flags *flag.FlagSet, args []string) (string, error) {
	job, err := operand(flags, args)
	if err == nil && job == "" {
		err = wrong(errors.New(`name a job, such as "last"`))
	}
	return job, err
}

func (p Program) open(args []string) error {
	var launch instance.Launch
	flags := flag.NewFlagSet("tickmark", flag.ContinueOnError)
	flags.StringVar(&launch.Claude, "claude", "", "")
	flags.StringVar(&launch.Prompt, "prompt", "", "")
	version := flags.Bool("version", false, "")
	folder, err := operand(flags, args)
	if err != nil {
		return err
	}
	if *version {
		p.say("Tickmark %s\n", p.Version)
		return nil
	}
	// A launch may be handed to a Tickmark that works in another folder, so its paths are made whole.
	if folder != "" {
		if launch.Folder, err = paths.TypedFolder(folder, p.Config.Home); err != nil {
			launch.Folder, _ = filepath.Abs(folder) // The window says what is wrong with it.
		}
	}
	if _, err := os.Stat(launch.Claude); err == nil {
		launch.Claude, _ = filepath.Abs(launch.Claude)
	}
	return p.Window(launch)
}
