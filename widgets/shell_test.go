package widgets

import (
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// jobWindow fills a screen with a job, and returns a function that sets it all again.
func jobWindow(s screen) (*Shell, func(summary string)) {
	sidebar, pane, side, notice := NewSidebar(), NewJobPane(), NewSidePane(), NewNotice()
	shell := NewShell(sidebar)
	s.SetContent(shell)
	set := func(summary string) {
		sidebar.Set(show.Sidebar{Groups: []show.JobGroup{{Title: "Working", Jobs: []show.JobRow{{Key: show.ID{Name: "a"}, Title: "Site"}}}}, Selected: "a"})
		pane.Set(show.Job{Title: "Website", Progress: show.Progress{Done: 1, Open: 2}, Summary: summary, Actions: []show.Action{{Label: "Stop"}}})
		pane.Thread.SetRows(numberedTasks(5000), show.Lead{})
		pane.Composer.Set(show.Composer{Attachments: []string{"a.png"}, Mode: show.Choice{Options: []string{"Ask"}}})
		notice.Set(show.Notice{Key: "k", Title: "Ask", Code: "ls", Details: "more", Left: []show.NoticeAction{{Label: "Allow"}}})
		pane.SetCard(notice)
		side.Set(SidePaneValue{Tabs: []string{"This task", "Conversation"}, Actions: []show.Action{{Label: "Go back"}}})
		shell.SetPages(pane, side)
	}
	set("1 of 3")
	return shell, set
}

func TestEqualValuesRepaintNothing(t *testing.T) {
	_, set := jobWindow(newScreen(t, 1200, 760))
	if count := repaints(func() { set("1 of 3") }); count != 0 {
		t.Errorf("%d repaints for equal values", count)
	}
	if count := repaints(func() { set("2 of 3") }); count == 0 || count > 3 {
		t.Errorf("%d repaints for one changed line", count)
	}
}

func TestANarrowWindowTurnsBetweenPages(t *testing.T) {
	s := newScreen(t, 640, 480)
	jobWindow(s)
	s.expect("This task", false)
	s.tap("Details and conversation")
	s.expect("This task", true)
	s.expect("Website", false)
	s.tap("Back to the job")
	s.expect("Website", true)
	s.Resize(fyne.NewSize(1200, 760))
	s.expect("This task", true)
	s.expect("Details and conversation", false)
}

func TestDraggingADividerLeavesTheMainPageItsRoom(t *testing.T) {
	shell, _ := jobWindow(newScreen(t, 1200, 760))
	var sidebar, side float32
	shell.OnWidthsChanged = func(a, b float32) { sidebar, side = a, b }
	shell.right.Dragged(&fyne.DragEvent{Position: fyne.NewPos(-700, 0)})
	shell.right.DragEnd()
	if sidebar != defaultSidebarWidth || side != 1200-defaultSidebarWidth-minMainWidth {
		t.Errorf("the widths are %v and %v", sidebar, side)
	}
}

func TestAPageThatWasAwayFollowsTheNewTheme(t *testing.T) {
	s, page := newScreen(t, 1200, 760), NewNewJob()
	shell, set := jobWindow(s)
	shell.SetPages(page, nil)
	fyne.CurrentApp().Settings().SetTheme(look.New(look.Dark, 1.5))
	set("1 of 3")
	if line, _ := s.find("Task 0"); line == nil || line.TextSize != 21 || line.Color != look.Color(look.Text) {
		t.Errorf("got %+v", line)
	}
}

func TestTheNewJobPageScrollsToItsCard(t *testing.T) {
	s, page, notice := newScreen(t, 460, 420), NewNewJob(), NewNotice()
	notice.Set(show.Notice{Title: "Sign in first", Left: []show.NoticeAction{{Label: "Sign in"}}})
	page.SetCard(notice)
	s.SetContent(page)
	s.expect("Sign in", true)
}

func BenchmarkSetWholeWindow(b *testing.B) {
	_, set := jobWindow(newScreen(b, 1200, 760))
	for b.Loop() {
		set("1 of 3")
	}
}
