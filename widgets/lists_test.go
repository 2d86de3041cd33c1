package widgets

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
)

func TestTheSelectedTaskStaysInViewWhenTheListShrinks(t *testing.T) {
	s, list, value := newScreen(t, 500, 600), NewTaskList(), numberedTasks(40)
	value.Selected = "9"
	list.Set(value)
	s.SetContent(list)
	s.Resize(fyne.NewSize(500, 120))
	s.expect("Task 9", true)
}

func TestAHeadingKeepsNothingOfTheJobThatWasInItsPlace(t *testing.T) {
	s, sidebar := newScreen(t, 240, 600), NewSidebar()
	s.SetContent(sidebar)
	first, second := JobRow{ID: "1", Title: "One"}, JobRow{ID: "2", Title: "Two", Detail: "stopped"}
	sidebar.Set(SidebarValue{Groups: []JobGroup{{"Earlier", []JobRow{first, second}}}})
	second.Detail = "done"
	sidebar.Set(SidebarValue{Groups: []JobGroup{{"Working", []JobRow{first}}, {"Earlier", []JobRow{second}}}})
	s.expect("stopped", false)
}

func TestTheTaskListAsksOnlyForRowsInView(t *testing.T) {
	s, list := newScreen(t, 500, 520), NewTaskList()
	s.SetContent(list)
	tasks, asked := numberedTasks(5000), map[int]bool{}
	list.Set(TaskListValue{Len: tasks.Len, Row: func(i int) TaskRow { asked[i] = true; return tasks.Row(i) }})
	list.ScrollTo(4999)
	s.expect("Task 4999", true)
	if len(asked) > 22 {
		t.Errorf("asked for %d rows", len(asked))
	}
	list.Set(numberedTasks(2))
	s.expect("Task 0", true)
	list.Set(TaskListValue{Empty: "No plan yet"})
	s.expect("No plan yet", true)
}

func TestArrowKeysPassOverHeadingsAndNeverSelectALink(t *testing.T) {
	s, list := newScreen(t, 500, 400), NewTaskList()
	s.SetContent(list)
	rows := []TaskRow{{Key: "a", Title: "A"}, {Kind: RowHeading, Title: "Earlier"}, {Key: "b"}, {Key: "add", Kind: RowLink}}
	var got []string
	list.OnSelected = func(key string) { got = append(got, "select "+key) }
	list.OnOpened = func(key string) { got = append(got, "open "+key) }
	list.OnMenu = func(key string, _ fyne.Position) { got = append(got, "menu "+key) }
	list.Set(TaskListValue{Len: len(rows), Row: func(i int) TaskRow { return rows[i] }})
	s.tap("A")
	s.press(fyne.KeyDown, fyne.KeyF10, fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn)
	if want := []string{"select a", "open a", "select b", "menu b", "open add"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheSidebarGoesFromSearchToItsLastJob(t *testing.T) {
	s, sidebar := newScreen(t, 232, 480), NewSidebar()
	s.SetContent(sidebar)
	jobs := make([]JobRow, 5000)
	for i := range jobs {
		jobs[i] = JobRow{ID: fmt.Sprint(i), Title: fmt.Sprint("Job ", i)}
	}
	var got []string
	sidebar.OnSelected = func(id string) { got = append(got, id) }
	sidebar.Set(SidebarValue{Groups: []JobGroup{{"Needs you", nil}, {"Working", jobs[:1]}, {"Earlier", jobs[1:]}}})
	s.expect("Needs you", false)
	sidebar.Search.Focus()
	s.press(fyne.KeyDown, fyne.KeyDown, fyne.KeyEnd)
	s.expect("Job 4999", true)
	if !slices.Equal(got, []string{"0", "1", "4999"}) || len(s.texts()) > 30 {
		t.Errorf("selected %q with %d texts drawn", got, len(s.texts()))
	}
}

func TestOneOpenTaskInThousandsStillShowsInTheBar(t *testing.T) {
	spans := Progress{Done: 4999, Open: 1}.spans(500)
	if len(spans) != 2 || spans[1].to > spans[0].to-3 {
		t.Errorf("got %v", spans)
	}
}
