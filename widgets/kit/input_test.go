package kit

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
)

func TestTheSecondHalfOfADoubleClickPressesNothing(t *testing.T) {
	now, presses := time.Unix(1000, 0), 0
	clock = func() time.Time { return now }
	t.Cleanup(func() { clock = time.Now })
	display(t, NewColumn(0), 10, 10)
	for i, step := range []struct {
		after time.Duration
		x     float32
		want  int
	}{{0, 10, 1}, {150 * time.Millisecond, 11, 1}, {time.Second, 11, 2}, {150 * time.Millisecond, 90, 3}} {
		now = now.Add(step.after)
		button, event := NewButton("Allow", Primary, func() { presses++ }), fyne.PointEvent{AbsolutePosition: fyne.NewPos(step.x, 5)}
		button.MouseDown(&desktop.MouseEvent{PointEvent: event})
		if button.Tapped(&event); presses != step.want {
			t.Fatalf("click %d: %d presses, want %d", i, presses, step.want)
		}
	}
}

func TestASlowSecondClickAnswersNoSecondCard(t *testing.T) {
	now, presses := time.Unix(2000, 0), 0
	clock = func() time.Time { return now }
	t.Cleanup(func() { clock = time.Now })
	display(t, NewColumn(0), 10, 10)
	for i, want := range []int{1, 1, 1, 2} {
		now = now.Add(500 * time.Millisecond)
		button, event := NewButton("Allow", Primary, func() { presses++ }), fyne.PointEvent{AbsolutePosition: fyne.NewPos(float32(8*i), 5)}
		button.Wary = true
		button.MouseDown(&desktop.MouseEvent{PointEvent: event})
		if button.Tapped(&event); presses != want {
			t.Fatalf("click %d: %d presses, want %d", i, presses, want)
		}
	}
}

func TestTabSkipsDisabledButtonsAndScrollsToTheNext(t *testing.T) {
	presses := 0
	off, far := NewButton("Off", Plain, nil), NewButton("Far", Plain, func() { presses++ })
	off.Disable()
	scroll := NewScroll(NewColumn(0, off, NewText(strings.Repeat("line\n", 40), Style{Wrap: true}), far))
	scroll.Passive = true
	c := display(t, scroll, 200, 100)
	c.FocusNext()
	c.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace})
	c.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if bottom := far.Position().Y + far.Size().Height - scroll.offset; presses != 2 || bottom > 100 {
		t.Errorf("%d presses, and the button ends at %v", presses, bottom)
	}
	if far.Hide(); c.Focused() != nil {
		t.Error("a hidden button kept the focus")
	}
}

func TestAnAreaSubmitsOnlyOnControlEnterAndHandsOverLongPastes(t *testing.T) {
	area, submits, pasted := NewArea("", 1, 3), 0, ""
	area.OnSubmit, area.OnLongPaste = func() { submits++ }, func(text string) { pasted = text }
	display(t, NewColumn(0, area), 300, 300)
	before := area.Size().Height
	test.Type(area.entry, "a")
	area.entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if submits != 0 || area.Size().Height <= before || area.entry.AcceptsTab() {
		t.Fatalf("after Enter: %d submits, height %v from %v", submits, area.Size().Height, before)
	}
	area.entry.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyReturn, Modifier: fyne.KeyModifierControl})
	long, clipboard := strings.Repeat("é", LongPaste+1), test.NewClipboard()
	for _, text := range []string{long, "b"} {
		clipboard.SetContent(text)
		area.entry.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
	}
	if submits != 1 || pasted != long || area.Text() != "a\nb" {
		t.Errorf("%d submits, %d bytes handed over, text %q", submits, len(pasted), area.Text())
	}
}

func TestTypingAcrossAWrapKeepsItsOrder(t *testing.T) {
	const message = "hello there this is a long message that should wrap on to more lines"
	page := NewColumn(0)
	display(t, page, 10, 10)
	for width := float32(150); width < 420; width += 3 {
		area := NewBareArea(5)
		page.SetChildren(area)
		page.Resize(fyne.NewSize(width, 300))
		for _, r := range message {
			test.Type(area.entry, string(r)+"x")
			area.entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
		}
		if test.Type(area.entry, message); area.Text() != message+message {
			t.Errorf("at width %v: %q", width, area.Text())
		}
	}
}
