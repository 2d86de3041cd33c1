package widgets

import (
	"fmt"
	"slices"
	"testing"

	"tickmark/widgets/show"

	"fyne.io/fyne/v2"
)

func TestTheSelectedTaskStaysInViewWhenTheListShrinks(t *testing.T) {
	s, list, value := newScreen(t, 500, 600), NewTaskList(), numberedTasks(40)
	value.Selected = show.ID{Name: "9"}
	list.Set(value)
	s.SetContent(list)
	s.Resize(fyne.NewSize(500, 120))
	s.expect("Task 9", true)
}

func TestAHeadingKeepsNothingOfTheJobThatWasInItsPlace(t *testing.T) {
	s, sidebar := newScreen(t, 240, 600), NewSidebar()
	s.SetContent(sidebar)
	first, second := show.JobRow{ID: "1", Title: "One"}, show.JobRow{ID: "2", Title: "Two", Detail: "stopped"}
	sidebar.Set(show.Sidebar{Groups: []show.JobGroup{{Title: "Earlier", Jobs: []show.JobRow{first, second}}}})
	second.Detail = "done"
	sidebar.Set(show.Sidebar{Groups: []show.JobGroup{{Title: "Working", Jobs: []show.JobRow{first}}, {Title: "Earlier", Jobs: []show.JobRow{second}}}})
	s.expect("stopped", false)
}

func TestTheTaskListAsksOnlyForRowsInView(t *testing.T) {
	s, list := newScreen(t, 500, 520), NewTaskList()
	s.SetContent(list)
	tasks, asked := numberedTasks(5000), map[int]bool{}
	list.Set(show.TaskList{Len: tasks.Len, Row: func(i int) show.TaskRow { asked[i] = true; return tasks.Row(i) }})
	list.ScrollTo(4999)
	s.expect("Task 4999", true)
	if len(asked) > 22 {
		t.Errorf("asked for %d rows", len(asked))
	}
	list.Set(numberedTasks(2))
	s.expect("Task 0", true)
	list.Set(show.TaskList{Empty: "No plan yet"})
	s.expect("No plan yet", true)
}

func TestArrowKeysPassOverHeadingsAndNeverSelectALink(t *testing.T) {
	s, list := newScreen(t, 500, 400), NewTaskList()
	s.SetContent(list)
	rows := []show.TaskRow{{Key: show.ID{Name: "a"}, Title: "A"}, {Kind: show.RowHeading, Title: "Earlier"}, {Key: show.ID{Name: "b"}}, {Key: show.ID{Name: "add"}, Kind: show.RowLink}}
	var got []string
	list.OnSelected = func(key show.ID) { got = append(got, "select "+key.Name) }
	list.OnOpened = func(key show.ID) { got = append(got, "open "+key.Name) }
	list.OnMenu = func(key show.ID, _ fyne.Position) { got = append(got, "menu "+key.Name) }
	list.Set(show.TaskList{Len: len(rows), Row: func(i int) show.TaskRow { return rows[i] }})
	s.tap("A")
	s.press(fyne.KeyDown, fyne.KeyF10, fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn)
	if want := []string{"select a", "open a", "select b", "menu b", "open add"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheSidebarGoesFromSearchToItsLastJob(t *testing.T) {
	s, sidebar := newScreen(t, 232, 480), NewSidebar()
	s.SetContent(sidebar)
	jobs := make([]show.JobRow, 5000)
	for i := range jobs {
		jobs[i] = show.JobRow{ID: fmt.Sprint(i), Title: fmt.Sprint("Job ", i)}
	}
	var got []string
	sidebar.OnSelected = func(id string) { got = append(got, id) }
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
