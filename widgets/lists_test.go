package widgets

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/widgets/show"
)

func TestAHeadingKeepsNothingOfTheJobThatWasInItsPlace(t *testing.T) {
	s, sidebar := newScreen(t, 240, 600), NewSidebar()
	s.SetContent(sidebar)
	first, second := show.JobRow{Key: show.ID{Name: "1"}, Title: "One"}, show.JobRow{Key: show.ID{Name: "2"}, Title: "Two", Detail: "stopped"}
	sidebar.Set(show.Sidebar{Groups: []show.JobGroup{{Title: "Earlier", Jobs: []show.JobRow{first, second}}}})
	second.Detail = "done"
	sidebar.Set(show.Sidebar{Groups: []show.JobGroup{{Title: "Working", Jobs: []show.JobRow{first}}, {Title: "Earlier", Jobs: []show.JobRow{second}}}})
	s.expect("stopped", false)
}

func TestArrowKeysPassOverHeadings(t *testing.T) {
	s, thread := newScreen(t, 500, 400), newThread()
	s.SetContent(thread.Feed)
	rows := &show.Rows{}
	rows.Add(show.TaskRow{Key: show.ID{Name: "a"}, Title: "A"}, show.HeadingRow{Text: "Earlier"}, show.TaskRow{Key: show.ID{Name: "b"}})
	var got []string
	thread.OnReach = func(row show.Row) { got = append(got, "reach "+row.ID().Name) }
	thread.OnTap = func(row show.Row) { got = append(got, "open "+row.ID().Name) }
	thread.OnMenu = func(row show.Row) []show.Action { return []show.Action{{Label: "Skip " + row.ID().Name}} }
	thread.SetRows(rows, show.Lead{})
	s.tap("A")
	s.press(fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn, fyne.KeyF10)
	if s.expect("Skip b", true); !slices.Equal(got, []string{"open a", "reach b", "open b"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheSidebarGoesFromSearchToItsLastJob(t *testing.T) {
	s, sidebar := newScreen(t, 232, 480), NewSidebar()
	s.SetContent(sidebar)
	jobs := make([]show.JobRow, 5000)
	for i := range jobs {
		jobs[i] = show.JobRow{Key: show.ID{Name: fmt.Sprint(i)}, Title: fmt.Sprint("Job ", i)}
	}
	var got []string
	sidebar.OnSelected = func(id show.ID) { got = append(got, id.Name) }
	sidebar.Set(show.Sidebar{Groups: []show.JobGroup{{Title: "Needs you", Jobs: nil}, {Title: "Working", Jobs: jobs[:1]}, {Title: "Earlier", Jobs: jobs[1:]}}})
	s.expect("Needs you", false)
	sidebar.Search.Focus()
	s.press(fyne.KeyDown, fyne.KeyDown, fyne.KeyEnd)
	s.expect("Job 4999", true)
	if !slices.Equal(got, []string{"0", "1", "4999"}) || len(s.texts()) > 30 {
		t.Errorf("selected %q with %d texts drawn", got, len(s.texts()))
	}
}

func TestOneOpenTaskInThousandsStillShowsInTheBar(t *testing.T) {
	spans := spans(show.Progress{Done: 4999, Open: 1}, 500)
	if len(spans) != 2 || spans[1].to > spans[0].to-3 {
		t.Errorf("got %v", spans)
	}
}
