package feed

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/widgets/scroll/scrolltest"
	"tickmark/widgets/show"
)

// answered shows a reply at the width of the right pane.
func answered(t *testing.T, text string) (scrolltest.Screen, *Feed, *[]string) {
	t.Helper()
	return display(t, 372, 600, show.ClaudeRow{Markdown: text})
}

func copied() string { return fyne.CurrentApp().Clipboard().Content() }

func TestOnlyWebPagesAndFilesCanBeFollowed(t *testing.T) {
	screen, _, log := answered(t, "[js](javascript:a) ![pic](https://a.test/p.png) [share](file://host/a) [doc](a%20b.docx)")
	screen.Tap("pic")
	screen.Press(fyne.KeyRight, fyne.KeyReturn)
	expect(t, log, "open https://a.test/p.png", "open a%20b.docx")
}

func TestHiddenCharactersAreShown(t *testing.T) {
	screen, _, _ := answered(t, "a\u202eb &#x202e; <i>\x1b\n\n```\nc\rd\u200b\r\ne\n```")
	screen.See("a[U+202E]b [U+202E] <i>[U+001B]", "c[U+000D]d[U+200B]e")
}

func TestATableTooWideBecomesRecords(t *testing.T) {
	screen, _, _ := answered(t, "|Item|Price|\n|-|-|\n|Bun|2|")
	if screen.Find("Item").At.Y != screen.Find("Price").At.Y {
		t.Error("a narrow table is not a grid")
	}
	screen, _, _ = answered(t, "|Name|Address|Opening|Telephone|Comments|Website|\n|-|-|-|-|-|-|\n|a|b|c|0123456789|e|f|")
	if screen.Find("Telephone").At.Y != screen.Find("0123456789").At.Y {
		t.Error("a value is not beside its heading")
	}
	screen.CheckFits()
}

func TestALongReplyIsAllThere(t *testing.T) {
	code := strings.Repeat("print('line')\n", 9_999) + "end"
	screen, _, _ := answered(t, "```py\n"+code+"\n```\n"+strings.Repeat("Some **words** about `it`, and more of them.\n\n", 5000)+"Afterwards")
	screen.Tap("Copy")
	if screen.See("Copied"); copied() != code {
		t.Error("Copy did not give the whole listing")
	}
	screen.Press(fyne.KeyEnd)
	if screen.See("Some words about it, and more of them. Afterwards"); screen.Has("shown in part") {
		t.Error("it is cut")
	}
}

func TestHostileTextDrawsLittleAndIsCopiedWholeIfItIsCut(t *testing.T) {
	for name, text := range scrolltest.Hostile() {
		t.Run(name, func(t *testing.T) {
			screen, _, _ := answered(t, text)
			if screen.Press(fyne.KeyEnd); len(screen.Texts()) > 2000 {
				t.Errorf("%d pieces of text are drawn", len(screen.Texts()))
			}
			if screen.Press(fyne.KeyUp, fyne.KeyReturn); screen.Has("shown in part") && copied() != text {
				t.Error("Copy did not give the whole text")
			}
		})
	}
}
