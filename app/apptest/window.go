package apptest

import (
	"bufio"
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"tickmark/agent/agenttest"
)

// Window is the built program, on an X display of its own, in the light theme.
type Window struct {
	*agenttest.Rig
	t       testing.TB
	program *exec.Cmd
	id      string
}

// NewWindow readies a display, and a model that follows a script. The program is not running yet.
func NewWindow(t testing.TB, script agenttest.Script) *Window {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("a real window is driven through Xvfb, which needs Linux")
	}
	if os.Getenv("TICKMARK_TEST_BINARY") == "" {
		t.Fatal("TICKMARK_TEST_BINARY is not set; `make test` builds the program and sets it")
	}
	w := &Window{Rig: agenttest.New(t, script), t: t}
	display := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
	out, err := display.StdoutPipe()
	if err == nil {
		err = display.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { end(display) })
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	w.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	w.Setenv("FYNE_THEME", "light")
	w.Setenv("LANG", "en_US.UTF-8")
	t.Cleanup(w.Quit)
	return w
}

func end(program *exec.Cmd) {
	_ = program.Process.Signal(syscall.SIGTERM)
	_ = program.Wait()
}

// Command returns a run of the program with the window's home and display.
func (w *Window) Command(args ...string) *exec.Cmd {
	command := exec.Command(os.Getenv("TICKMARK_TEST_BINARY"), args...)
	command.Env, command.Dir = w.Env, w.Home
	return command
}

// Run runs the program to its end, and returns what it printed.
func (w *Window) Run(args ...string) string {
	w.t.Helper()
	out, err := w.Command(args...).CombinedOutput()
	if err != nil {
		w.t.Fatalf("tickmark %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// Serve starts a service on the window's display, which ends with the test.
func (w *Window) Serve(name string, args ...string) {
	w.t.Helper()
	service := w.Tool(name, args...)
	if err := service.Start(); err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { end(service) })
}

// Open starts the program, and waits until its window is drawn and has the keyboard.
func (w *Window) Open(args ...string) {
	w.t.Helper()
	w.program = w.Command(append([]string{"--claude", w.Claude}, args...)...)
	if err := w.program.Start(); err != nil {
		w.t.Fatal(err)
	}
	w.Until("the window", func() bool {
		found, _ := w.Tool("xdotool", "search", "--onlyvisible", "--name", "Tickmark").Output()
		w.id, _, _ = strings.Cut(string(found), "\n")
		return w.id != ""
	})
	w.Do("windowfocus", "--sync", w.id)
	w.Until("the first frame", func() bool { return accent(w.Picture(), 100, 50) })
}

// Quit ends the program as the system does at a shutdown.
func (w *Window) Quit() {
	if w.program != nil {
		end(w.program)
		w.program = nil
	}
}

// Kill ends the program outright.
func (w *Window) Kill() {
	_ = w.program.Process.Kill()
	w.Quit()
}

// Tool returns a run of another program on the window's display.
func (w *Window) Tool(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = w.Env
	return command
}

// Do runs an xdotool command.
func (w *Window) Do(args ...string) {
	w.t.Helper()
	if _, err := w.Tool("xdotool", args...).Output(); err != nil {
		w.t.Fatalf("xdotool %q: %v", args, err)
	}
}

// Until waits until something is so.
func (w *Window) Until(what string, so func() bool) {
	w.t.Helper()
	for giveUp := time.Now().Add(patience); !so(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(giveUp) {
			w.t.Fatalf("waited in vain for %s; the title is %q", what, w.Title())
		}
	}
}

// Title returns the window's title.
func (w *Window) Title() string {
	title, _ := w.Tool("xdotool", "getwindowname", w.id).Output()
	return strings.TrimSpace(string(title))
}

// SeeTitle waits until the window's title holds some text.
func (w *Window) SeeTitle(text string) {
	w.t.Helper()
	w.Until("the title "+text, func() bool { return strings.Contains(w.Title(), text) })
}

// Picture returns what the window shows.
func (w *Window) Picture() image.Image {
	w.t.Helper()
	data, err := w.Tool("import", "-silent", "-window", w.id, "-quality", "10", "png24:-").Output()
	if err != nil {
		w.t.Fatal("import: ", err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		w.t.Fatal(err)
	}
	return picture
}

// Click clicks at a place in the window.
func (w *Window) Click(x, y int) {
	w.t.Helper()
	w.Do("mousemove", "--window", w.id, strconv.Itoa(x), strconv.Itoa(y), "click", "1")
}

// ClickPrimary waits for a filled button within some bounds, and clicks it.
func (w *Window) ClickPrimary(within image.Rectangle) {
	w.t.Helper()
	var at image.Point
	w.Until("a filled button", func() bool {
		picture := w.Picture()
		for at.Y = within.Min.Y; at.Y < within.Max.Y; at.Y++ {
			for at.X = within.Min.X; at.X < within.Max.X; at.X++ {
				// A tick and a piece of the progress bar are smaller than this.
				if accent(picture, at.X, at.Y) && accent(picture, at.X+44, at.Y) && accent(picture, at.X, at.Y+28) && accent(picture, at.X+44, at.Y+28) && accent(picture, at.X+22, at.Y+1) {
					return true
				}
			}
		}
		return false
	})
	w.Click(at.X+22, at.Y+14)
}

func accent(picture image.Image, x, y int) bool {
	at := color.RGBAModel.Convert(picture.At(x, y))
	return at == color.RGBA{0x0f, 0x76, 0x6e, 0xff} || at == color.RGBA{0x4f, 0xd1, 0xc0, 0xff}
}
