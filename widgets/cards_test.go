package widgets

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tickmark/widgets/feed"
	"tickmark/widgets/show"
)

func TestANoticeKeepsItsStateOnlyWhileItsKeyStays(t *testing.T) {
	s, notice := newScreen(t, 500, 400), NewNotice()
	s.SetContent(notice)
	var got string
	value := show.Notice{Key: "1", Title: "Ask", Details: "more", Field: &show.NoticeField{},
		Left: []show.NoticeAction{{Label: "Decline", Do: func(text string) { got = text }}}}
	if notice.Set(value); s.Canvas().Focused() != nil {
		t.Fatal("the card took the focus")
	}
	s.tap("Details")
	notice.Focus()
	test.Type(s.Canvas().Focused(), "not now")
	notice.Set(value)
	s.expect("more", true)
	if s.press(fyne.KeyTab, fyne.KeyReturn); got != "not now" {
		t.Fatalf("got %q", got)
	}
	value.Key = "2"
	notice.Set(value)
	s.expect("more", false)
	if s.press(fyne.KeyReturn); got != "not now" {
		t.Fatal("a second Enter answered the next card")
	}
	if s.tap("Decline"); got != "" {
		t.Errorf("the next card kept %q", got)
	}
}

func TestAHugeCommandIsAllThereAndLeavesTheButtonsInView(t *testing.T) {
	s, pane, notice := newScreen(t, 640, 450), NewJobPane(), NewNotice()
	shell := NewShell(NewSidebar())
	shell.SetPages(pane, NewSidePane())
	s.SetContent(shell)
	code := "a\u202eb\r\n" + strings.Repeat("x", 1<<20) + "\nrm -rf photos"
	pane.Set(show.Job{Title: "Job", Progress: show.Progress{Open: 3}, Summary: "0 of 3", Actions: []show.Action{{Label: "Stop"}}})
	notice.Set(show.Notice{Title: "Ask", Code: code,
		Left:  []show.NoticeAction{{Label: "Permitir una vez"}, {Label: "Siempre en esta carpeta"}},
		Right: []show.NoticeAction{{Label: "No permitir…"}}})
	pane.Thread.SetRows(numberedTasks(3), show.Lead{})
	pane.SetCard(notice)
	for _, text := range []string{"a[U+202E]b[U+000D]", "No permitir…", "Task 0", "Task 2", "Stop"} {
		s.expect(text, true)
	}
	if s.tap("Copy"); fyne.CurrentApp().Clipboard().Content() != code {
		t.Error("Copy changed the text")
	}
	s.Canvas().Focus(notice.Text)
	s.press(fyne.KeyEnd)
	s.expect("rm -rf photos", true)
	if count := len(s.texts()); count > 40 {
		t.Errorf("%d texts are drawn", count)
	}
	pane.Composer.Message.Focus()
	s.expect("Send", true)
}

func TestQuestionsAreSentOnlyWhenAllAreAnswered(t *testing.T) {
	s, card := newScreen(t, 500, 600), NewQuestions()
	s.SetContent(card)
	var got []show.Answer
	value := show.Questions{Key: "q", Send: "Send answers", OnSend: func(answers []show.Answer) { got = answers }, Questions: []show.Question{
		{Text: "Colour?", Options: []show.Option{{Label: "Warm"}, {Label: "Cool"}}},
		{Text: "Pages?", Multiple: true, Options: []show.Option{{Label: "Home"}, {Label: "Menu"}, {Label: "Hours"}}},
		{Text: "Name?", Placeholder: "Your answer"},
	}}
	card.Set(value)
	for _, text := range []string{"Warm", "Cool", "Home", "Menu", "Hours", "Menu", "Send answers"} {
		s.tap(text)
	}
	if got != nil {
		t.Fatalf("sent %v too early", got)
	}
	card.Set(value)
	card.forms[2].field.Focus()
	test.Type(s.Canvas().Focused(), " Crumbs ")
	s.tap("Send answers")
	if want := []show.Answer{{Chosen: []int{1}}, {Chosen: []int{0, 2}}, {Text: "Crumbs"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASheetIsNoTallerThanItsList(t *testing.T) {
	s := newScreen(t, 1200, 760)
	s.SetContent(NewNewJob())
	list, sheet := feed.New(), NewSheet(s.Canvas())
	for count, most := range map[int]float32{4: 250, 100_000: 760} {
		list.Set(count, func(i int) show.Row { return show.TextRow{Text: fmt.Sprint("File ", i)} })
		sheet.Set(show.Sheet{Title: "Go back?", Right: []show.Action{{Label: "Cancel"}}}, nil, list)
		sheet.Open()
		s.expect("File 3", true)
		if s.expect("Cancel", true); sheet.panel.Size().Height > most {
			t.Errorf("%d rows make it %v tall", count, sheet.panel.Size().Height)
		}
	}
}

func TestASheetHoldsTheFocusUntilEscape(t *testing.T) {
	s := newScreen(t, 640, 480)
	s.SetContent(NewNewJob())
	var toggles int
	settings, sheet := NewSettings(), NewSheet(s.Canvas())
	settings.Set([]show.SettingsSection{{Settings: []show.Setting{{Label: "Notify", Toggle: &show.Toggle{OnChanged: func(bool) { toggles++ }}}}}})
	sheet.Set(show.Sheet{Title: "Settings", Right: []show.Action{{Label: "Done"}}}, settings, nil)
	sheet.Open()
	s.press(fyne.KeyTab, fyne.KeySpace, fyne.KeyTab, fyne.KeyTab, fyne.KeySpace, fyne.KeyEscape)
	if toggles != 2 || sheet.IsOpen() {
		t.Errorf("%d toggles, open: %v", toggles, sheet.IsOpen())
	}
	sheet.Open()
	if s.press(fyne.KeyEscape, fyne.KeyEscape); sheet.IsOpen() {
		t.Error("with nothing focused, Escape left it open")
	}
}
