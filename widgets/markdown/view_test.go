package markdown

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/scroll/scrolltest"
	"tickmark/widgets/scroll/textlayout"
)

// display returns a view at the width of the pane, and everything that its callbacks are given.
func display(t *testing.T, text string) (scrolltest.Screen, *View, *[]string) {
	t.Helper()
	screen, view := scrolltest.Open(t, 340, 600, NewView)
	var calls []string
	view.OnLink = func(u *url.URL) { calls = append(calls, u.String()) }
	view.OnCopy = func(text string) { calls = append(calls, text) }
	view.SetText(text)
	return screen, view, &calls
}

func TestOnlyWebLinksCanBeFollowed(t *testing.T) {
	screen, _, calls := display(t, "[file](file:///a) ![pic](https://a.test/p.png) [js](javascript:a) [web](http://b.test)")
	screen.Tap("file")
	screen.Tap("pic")
	screen.Canvas().Unfocus()
	screen.Press(fyne.KeyRight, fyne.KeyRight, fyne.KeyRight, fyne.KeyReturn)
	if want := []string{"https://a.test/p.png", "http://b.test"}; !slices.Equal(*calls, want) {
		t.Errorf("opened %v, want %v", *calls, want)
	}
}

func TestHiddenCharactersAreShown(t *testing.T) {
	screen, _, _ := display(t, "a\u202eb &#x202e; <i>\x1b\n\n```\nc\rd\u200b\r\ne\n```")
	screen.See("a[U+202E]b [U+202E] <i>[U+001B]", "c[U+000D]d[U+200B]e")
}

func TestWrappingLosesNothing(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("パン屋の「営業時間」を確認します。", 9), strings.Repeat("Wm", 150), strings.Repeat("ein großes Brot, ", 20),
	} {
		screen, _, _ := display(t, text)
		screen.See(text)
		screen.CheckFits()
		for _, line := range screen.Texts() {
			if s := line.Text.Text; strings.HasPrefix(s, "。") || strings.HasSuffix(s, "「") || strings.HasPrefix(s, " ") {
				t.Errorf("badly broken line %q", s)
			}
		}
	}
}

func TestATableTooWideBecomesRecords(t *testing.T) {
	screen, view, _ := display(t, "|Item|Price|\n|-|-|\n|Bun|2|")
	if screen.Find("Item").At.Y != screen.Find("Price").At.Y {
		t.Error("a narrow table is not a grid")
	}
	view.SetText("|Name|Address|Opening|Telephone|Comments|Website|\n|-|-|-|-|-|-|\n|a|b|c|0123456789|e|f|")
	if screen.Find("Telephone").At.Y != screen.Find("0123456789").At.Y {
		t.Error("a value is not beside its heading")
	}
	screen.CheckFits()
}

func TestALongListingIsCopiedWhole(t *testing.T) {
	code := strings.Repeat("print('line')\n", 19_999) + "end"
	screen, _, calls := display(t, "```py\n"+code+"\n```\nAfterwards")
	screen.Tap("Copy")
	screen.See("Copied")
	screen.Press(fyne.KeyEnd)
	screen.See("shown in part", "Afterwards")
	if !slices.Equal(*calls, []string{code}) {
		t.Error("Copy did not give the whole listing")
	}
}

func TestHostileTextIsShownInPartAndCopiedWhole(t *testing.T) {
	for name, text := range scrolltest.Hostile() {
		t.Run(name, func(t *testing.T) {
			screen, view, calls := display(t, text)
			view.ScrollToEnd()
			screen.See("shown in part")
			if n := len(screen.Texts()); n > 2000 {
				t.Errorf("%d pieces of text are drawn", n)
			}
			if name == "code line" {
				return // Its Copy button is the listing's own, at the top.
			}
			if screen.Press(fyne.KeyUp, fyne.KeyReturn); !slices.Equal(*calls, []string{text}) {
				t.Error("Copy did not give the whole text")
			}
		})
	}
}

func TestHeightIsRightAtTheFirstLayout(t *testing.T) {
	view := NewView()
	view.SetText(strings.Repeat("Some closing words. ", 12) + "\n\nLast")
	screen, _ := scrolltest.Open(t, 300, 600, func() *kit.Column { return kit.NewColumn(0, view, kit.NewText("Below", kit.Style{})) })
	for range 2 {
		if gap := screen.Find("Below").At.Y - screen.Find("Last").At.Y; gap < 18 || gap > 22 {
			t.Errorf("the next line is %v below", gap)
		}
		view.SetText("Last")
	}
	if !view.Disabled() {
		t.Error("plain words are a stop for the Tab key")
	}
}

func TestInsideAScrollOnlyWhatIsSeenIsDrawn(t *testing.T) {
	view, opened := NewView(), false
	view.OnLink = func(*url.URL) { opened = true }
	view.SetText(strings.Repeat("A step\n\n", 300) + "[end](http://a.test)")
	screen, _ := scrolltest.Open(t, 300, 200, func() *kit.Scroll { return kit.NewScroll(view) })
	if n := len(screen.Texts()); n > 10 {
		t.Errorf("%d lines are drawn", n)
	}
	screen.Canvas().Focus(view)
	if screen.Press(fyne.KeyEnd, fyne.KeyDown, fyne.KeyReturn); !opened {
		t.Errorf("the link was not reached in %q", screen)
	}
}

func TestStreamingLaysOutOnlyTheTail(t *testing.T) {
	display(t, "")
	const text = "# Title\n\nFirst **bold**\n\n- a\n- b\n\n|a|\n|-|\n|b|\n\n```\ncode\n```\nThe end"
	var streamed Layout
	for i := range len(text) + 1 {
		before := slices.Clone(streamed.laid)
		got, _ := streamed.Draw(&textlayout.Drawing{}, text[:i], 0, 300)
		if want, _ := new(Layout).Draw(&textlayout.Drawing{}, text[:i], 0, 300); got != want {
			t.Fatalf("%q is %v tall, want %v", text[:i], got, want)
		}
		if done := min(len(before), len(streamed.laid)) - 1; done > 0 && !slices.Equal(before[:done], streamed.laid[:done]) {
			t.Fatalf("finished blocks were laid out again at %q", text[:i])
		}
	}
}
