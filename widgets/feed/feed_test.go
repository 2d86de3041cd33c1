package feed

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"tickmark/widgets/look"
	"tickmark/widgets/scroll/scrolltest"
	"tickmark/widgets/show"
)

func set(f *Feed, rows ...show.Row) { f.Set(len(rows), func(i int) show.Row { return rows[i] }) }

// display returns a feed and a log of its callbacks.
func display(t *testing.T, width, height float32, rows ...show.Row) (scrolltest.Screen, *Feed, *[]string) {
	t.Helper()
	screen, f := scrolltest.Open(t, width, height, New)
	var log []string
	note := func(row show.Row, what any) { log = append(log, fmt.Sprint(row.ID().Name, " ", what)) }
	f.OnTap = func(row show.Row) { note(row, "tap") }
	f.OnCheck = func(row show.Row, checked bool) { note(row, checked) }
	f.OnAction = func(row show.Row, verb show.Verb) { note(row, []string{"back", "open", "show"}[verb]) }
	f.OnLink = func(address string) { log = append(log, "open "+address) }
	set(f, rows...)
	return screen, f, &log
}

func expect(t *testing.T, log *[]string, want ...string) {
	t.Helper()
	if !slices.Equal(*log, want) {
		t.Errorf("got %q, want %q", *log, want)
	}
}

var everyKind = []show.Row{
	show.FolderRow{Key: show.ID{Name: "folder"}, Name: "photos", Count: 2, Check: show.Mixed},
	show.FileRow{Key: show.ID{Name: "file"}, Check: show.Checked, Pill: "Deleted", Name: "a.jpg", Note: "Yours is kept.", Action: show.RowAction{Verb: 0, Label: "Bring back"}},
	show.ActivityRow{Key: show.ID{Name: "look"}, Text: "Looked at 14 photos", Time: "10:42"},
	show.ActivityRow{Key: show.ID{Name: "run"}, Text: "Ran a program", HasDetails: true},
	show.CodeRow{Key: show.ID{Name: "code"}, Text: "ls"},
	show.ActionsRow{Key: show.ID{Name: "do"}, Buttons: [6]show.RowAction{{Verb: 1, Label: "Open"}, {}, {Verb: 2, Label: "Show in folder"}}},
	show.PersonRow{Key: show.ID{Name: "me"}, Text: "**Hi**", Attachments: show.NamesOf("x.png", "y.png"), Status: "Waiting for Claude"},
	show.ClaudeRow{Key: show.ID{Name: "it"}, Markdown: "[map](http://a.test)"},
	show.TitleRow{Text: "Shrink the photos"}, show.TextRow{Text: "Keep the originals."}, show.HeadingRow{Text: "Files"},
	show.FindingRow{Text: "It does not open.", Buttons: [2]show.RowAction{{Label: "Show me"}}}, show.PicturesRow{},
}

func TestEveryKindIsDrawnAtAnySize(t *testing.T) {
	for _, size := range []struct{ width, scale float32 }{{372, 1}, {280, 1}, {372, 1.5}, {900, 0.8}} {
		screen, _, _ := display(t, size.width, 1400, everyKind...)
		screen.Restyle(look.Dark, size.scale)
		screen.See("photos 2 files", "Deleted a.jpg Yours is kept. Bring back", "10:42", "Open Show in folder",
			"**Hi** Attached: x.png Attached: y.png", "Waiting for Claude", "Shrink the photos Keep the originals. Files",
			"It does not open. Show me")
		screen.CheckFits()
	}
}

func TestClicks(t *testing.T) {
	screen, _, log := display(t, 372, 900, everyKind...)
	test.TapCanvas(screen.Canvas(), fyne.NewPos(margin+5, screen.Find("a.jpg").At.Y+5))
	for _, label := range []string{"a.jpg", "Bring back", "Looked at 14 photos", "Ran a program", "Copy", "Show in folder", "map"} {
		screen.Tap(label)
	}
	expect(t, log, "file false", "file tap", "file back", "run tap", "do show", "open http://a.test")
	if copied() != "ls" {
		t.Errorf("copied %q", copied())
	}
}

func TestKeyboardAlone(t *testing.T) {
	screen, _, log := display(t, 372, 120, everyKind...)
	down, right := fyne.KeyDown, fyne.KeyRight
	press := func(key fyne.KeyName) {
		fyne.CurrentApp().Clipboard().SetContent("")
		if screen.Press(key, fyne.KeySpace); copied() != "" {
			*log = append(*log, "copy "+copied())
		}
	}
	for _, key := range []fyne.KeyName{down, down, right, right, down, down, down, right, down, down, down} {
		was := len(*log)
		press(key)
		// Down first scrolls through what lies between two stops.
		for try := 0; try < 5 && (len(*log) == was || was > 0 && (*log)[was] == (*log)[was-1]); try++ {
			*log = (*log)[:was]
			press(key)
		}
	}
	expect(t, log, "folder true", "file false", "file tap", "file back", "run tap", "copy ls",
		"do open", "do show", "copy **Hi**", "open http://a.test", "copy map (a.test)")
}

func TestCallbacksAndFocusFollowARowThatMoves(t *testing.T) {
	file := show.FileRow{Key: show.ID{Name: "b"}, Name: "b.txt"}
	screen, f, log := display(t, 372, 400, file)
	screen.Press(fyne.KeyDown)
	set(f, show.FileRow{Key: show.ID{Name: "a"}, Name: "a.txt"}, file)
	screen.Press(fyne.KeyReturn)
	expect(t, log, "b tap")

	f.OnTap = func(show.Row) { set(f, show.TextRow{Text: "Gone"}) }
	screen.Press(fyne.KeyReturn, fyne.KeyReturn)
	screen.See("Gone")
}

func TestAMoveStaysReadableWhenNarrow(t *testing.T) {
	move := show.FileRow{Check: show.Unchecked, Pill: "Moved", OldName: "IMG_20260601_0001.jpg", Name: "2026-06-01 Lisbon, the tram at night.jpg", Detail: "2 MB"}
	for _, width := range []float32{240, 372, 900} {
		screen, _, _ := display(t, width, 400, move)
		screen.See(move.OldName + " → " + move.Name)
		screen.CheckFits()
	}
}

func TestPicturesKeepTheirShape(t *testing.T) {
	screen, _, _ := display(t, 366, 400, show.PicturesRow{Count: 1, Pictures: [2]show.Picture{{Image: image.NewRGBA(image.Rect(0, 0, 400, 100)), Width: 400, Height: 100}}})
	var sizes []fyne.Size
	screen.Walk(func(o fyne.CanvasObject, _ fyne.Position) {
		if _, ok := o.(*canvas.Image); ok {
			sizes = append(sizes, o.Size())
		}
	})
	if len(sizes) != 1 || sizes[0].Width > 366 || int(sizes[0].Width/sizes[0].Height+0.5) != 4 {
		t.Errorf("drew pictures of %v", sizes)
	}
}

func TestHostileTextInEveryRow(t *testing.T) {
	hostile := scrolltest.Hostile()
	for _, name := range []string{"one word", "blank lines", "controls", "broken bytes"} {
		s := hostile[name]
		for _, row := range []show.Row{
			show.TitleRow{Text: s}, show.TextRow{Text: s}, show.HeadingRow{Text: s}, show.ActivityRow{Text: s, Time: s, Indent: 1000},
			show.PersonRow{Text: s, Status: s, Attachments: show.NamesOf(s)}, show.ClaudeRow{Markdown: s}, show.CodeRow{Caption: s, Text: s},
			show.FileRow{Pill: s, Name: s, OldName: s, Note: s, Detail: s}, show.FolderRow{Name: s}, show.FindingRow{Text: s},
			show.ActionsRow{Text: s, Buttons: [6]show.RowAction{{Label: s}}}, show.TaskRow{Title: s, Detail: s, Pill: s},
			show.JobRow{Key: show.ID{Name: "1"}, Title: s, Detail: s, Excerpt: show.Excerpt{Match: s}}, show.ResultsRow{Cards: [6]show.Result{{Name: s}}},
		} {
			screen, _, _ := display(t, 372, 100, row)
			screen.Press(fyne.KeyEnd)
			screen.CheckFits()
			if text := screen.String(); len(text) > 2000 || strings.ContainsAny(text, "\x1b\u202e\n") {
				t.Errorf("%s in a %T is drawn as %.80q", name, row, text)
			}
		}
	}
}

func TestALongMessageIsCopiedWhole(t *testing.T) {
	text := strings.Repeat("word ", 500_000)
	screen, _, _ := display(t, 372, 300, show.PersonRow{Text: text, Bare: true})
	screen.Press(fyne.KeyEnd)
	screen.See("shown in part")
	if screen.Tap("Copy"); copied() != text {
		t.Error("Copy did not give the whole message")
	}
}
