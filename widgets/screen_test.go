package widgets

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"tickmark/widgets/look"
	"tickmark/widgets/scroll/scrolltest"
	"tickmark/widgets/show"
)

// screen reads and works a window as a person does.
type screen struct {
	fyne.Window
	t testing.TB
}

func newScreen(t testing.TB, width, height float32) screen {
	test.NewTempApp(t).Settings().SetTheme(look.New(look.Light, 1))
	w := test.NewTempWindow(t, nil)
	w.SetPadded(false)
	w.Resize(fyne.NewSize(width, height))
	return screen{w, t}
}

// texts returns the visible lines of text, those of the top overlay if there is one.
func (s screen) texts() []scrolltest.Text {
	root := s.Content()
	if top := s.Canvas().Overlays().Top(); top != nil {
		root = top
	}
	return scrolltest.TextsIn(root)
}

func (s screen) find(text string) (*canvas.Text, fyne.Position) {
	for _, drawn := range s.texts() {
		line, at := drawn.Text, drawn.At
		if line.Text == text && at.Y >= 0 && at.Y+line.Size().Height <= s.Canvas().Size().Height {
			return line, at
		}
	}
	return nil, fyne.Position{}
}

func (s screen) expect(text string, shown bool) {
	s.t.Helper()
	if line, _ := s.find(text); (line != nil) != shown {
		s.t.Fatalf("%q is shown: %v, want %v", text, !shown, shown)
	}
}

func (s screen) tap(text string) {
	s.t.Helper()
	s.expect(text, true)
	_, at := s.find(text)
	test.TapCanvas(s.Canvas(), at.AddXY(3, 8))
}

func (s screen) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		if event := (&fyne.KeyEvent{Name: key}); key == fyne.KeyTab {
			s.Canvas().FocusNext()
		} else if focused := s.Canvas().Focused(); focused != nil {
			focused.TypedKey(event)
		} else {
			callWith(s.Canvas().OnTypedKey(), event)
		}
	}
}

func numberedTasks(count int) *show.Rows {
	rows := &show.Rows{}
	rows.AddRun(count, func(i int) show.Row {
		return show.TaskRow{Key: show.ID{Name: fmt.Sprint(i)}, Mark: show.MarkPending, Title: fmt.Sprint("Task ", i)}
	})
	return rows
}

// repaintCounter is an app that counts requests to repaint, each of which looks up a canvas.
type repaintCounter struct {
	fyne.App
	count *int
}

type countingDriver struct {
	fyne.Driver
	count *int
}

func (a repaintCounter) Driver() fyne.Driver { return countingDriver{a.App.Driver(), a.count} }

func (d countingDriver) CanvasForObject(o fyne.CanvasObject) fyne.Canvas {
	*d.count++
	return d.Driver.CanvasForObject(o)
}

func repaints(change func()) (count int) {
	app := fyne.CurrentApp()
	fyne.SetCurrentApp(repaintCounter{app, &count})
	defer fyne.SetCurrentApp(app)
	change()
	return count
}
