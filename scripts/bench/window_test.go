//go:build linux

package bench

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"tickmark/scripts/stage"
)

// Places in Tickmark's window, which opens at the top left of the screen.
var (
	wholeWindow = image.Rect(0, 0, 1200, 760)
	placeholder = image.Rect(430, 186, 660, 206)
	jobList     = image.Rect(10, 150, 220, 400)
	jobSummary  = image.Rect(256, 120, 500, 140)
	thread      = image.Rect(256, 160, 500, 300)
	sidePane    = image.Rect(846, 200, 1100, 340)
	composer    = image.Rect(262, 684, 500, 712)
)

// pollInterval is the time between two looks at the screen.
const pollInterval = 500 * time.Microsecond

// desk is a stage with the steps that the benchmarks share.
type desk struct{ *stage.Stage }

func newDesk(b *testing.B) desk {
	d := desk{stage.New(b)}
	d.Screen.Do("mousemove 1100 740")
	return d
}

// emptyFyne builds the empty window as Tickmark is built.
func (d desk) emptyFyne() func() *exec.Cmd {
	program := filepath.Join(d.TempDir(), "empty")
	goTool(d, "build", "-tags", "no_animations", "-o", program, "tickmark/scripts/bench/empty")
	return func() *exec.Cmd { return d.Other(program) }
}

var pageColour = color.RGBA{G: 128, A: 255}

// chromium shows an empty page in an app window, as a web-based tool does before it loads anything.
func (d desk) chromium() *exec.Cmd {
	program, err := exec.LookPath("chromium")
	if err != nil {
		program = "chromium-browser"
	}
	words := []string{
		program, "--app=data:text/html,<body bgcolor=green>", "--window-size=1200,760", "--window-position=0,0",
		"--user-data-dir=" + filepath.Join(d.Home, "chromium"), "--no-first-run", "--disable-gpu", "--disable-quic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
	}
	if os.Geteuid() == 0 {
		words = append(words, "--no-sandbox")
	}
	return d.Other(words...)
}

func (d desk) blank() bool { return d.Screen.At(1190, 750) == color.RGBA{A: 255} }

// launch starts a program, and returns when its window is first painted.
func (d desk) launch(cmd *exec.Cmd) (*stage.Process, time.Time) {
	d.Helper()
	start := time.Now()
	p := d.Start(cmd)
	d.Until("the window is painted", pollInterval, func() bool { return !d.blank() })
	return p, start
}

// launchTickmark passes over the bare background that comes first, and waits for the foot of
// the sidebar, since a frame reaches the screen from the top down.
func (d desk) launchTickmark() (*stage.Process, time.Time) {
	d.Helper()
	app, start := d.launch(d.Command("--claude", d.Claude))
	d.Until("the window is filled", pollInterval, func() bool { return d.Screen.At(5, 750) != d.Screen.At(1190, 750) })
	return app, start
}

// open opens Tickmark, and waits until it has checked Claude Code and has nothing more to do.
func (d desk) open() *stage.Process {
	app, _ := d.launchTickmark()
	time.Sleep(time.Second)
	d.Until("the checks have ended", 50*time.Millisecond, func() bool { return len(stage.Descendants(app.Pid)) == 0 })
	d.still()
	return app
}

func (d desk) quit(p *stage.Process) {
	d.Helper()
	p.End(syscall.SIGTERM)
	d.AwaitNoStrays()
	d.Until("the window has gone", pollInterval, d.blank)
}

// still waits until the window stays as it is.
func (d desk) still() {
	d.Helper()
	var was string
	d.Until("the window is still", 130*time.Millisecond, func() bool {
		before := was
		was = d.Screen.Copy(wholeWindow)
		return was == before
	})
}

// answer returns the time from an action of xdotool's until a part of the window shows it.
func (d desk) answer(part image.Rectangle, action string) time.Duration {
	d.Helper()
	before, start := d.Screen.Copy(part), time.Now()
	d.Screen.Do("%s", action)
	d.Until("the window answers "+action, pollInterval, func() bool { return d.Screen.Copy(part) != before })
	return time.Since(start)
}

// point moves the pointer, and lets whatever it hovers over light up.
func (d desk) point(at image.Point) {
	d.Screen.Do("mousemove %d %d", at.X, at.Y)
	d.still()
}

// openJob clicks a row of the sidebar, counted from 0, and returns how long the job takes to show.
func (d desk) openJob(position int) time.Duration {
	d.Helper()
	d.point(image.Pt(110, 180+52*position))
	defer d.still()
	return d.answer(jobSummary, "click --delay 0 1")
}
