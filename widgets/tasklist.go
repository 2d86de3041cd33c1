package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// RowKind is what a row of the task list is.
type RowKind int

// The kinds of row.
const (
	RowTask    RowKind = iota
	RowHeading         // A title over the rows that follow, such as "Earlier plan".
	RowLink            // Something to do, such as "Add a task…". It is opened but never selected.
)

// TaskRow is one row of the task list.
type TaskRow struct {
	Key      string // Unique in the list, and not empty except for a heading.
	Kind     RowKind
	Mark     Mark
	Title    string
	Detail   string
	Pill     string
	PillTone look.Tone
}

// TaskListValue is what a TaskList shows.
type TaskListValue struct {
	Len int
	// Row is called for the rows in view, and to find a key when the list is used by keyboard. It
	// must keep its answers until the next Set.
	Row      func(i int) TaskRow
	Selected string
	Empty    string // Shown when there are no rows.
}

// TaskList is the live checklist. Its cost does not depend on the number of rows.
type TaskList struct {
	kit.Base
	// OnSelected is called for a task that is clicked or reached with the arrow keys.
	OnSelected func(key string)
	// OnOpened is called for a task or link on a click, Enter or Space, after any OnSelected.
	OnOpened func(key string)
	// OnMenu asks for a task's menu at a position on the canvas.
	OnMenu func(key string, at fyne.Position)

	value TaskListValue
	list  *rowList
}

// NewTaskList returns an empty TaskList.
func NewTaskList() *TaskList {
	t := &TaskList{}
	t.list = newRowList(t)
	t.Init(t, t.list)
	return t
}

// Set shows a value, and repaints only the rows that differ.
func (t *TaskList) Set(value TaskListValue) {
	t.value = value
	t.list.update(value.Selected, value.Empty)
}

// Offset returns how far the list is scrolled.
func (t *TaskList) Offset() float32 { return t.list.scroll.Offset() }

// SetOffset scrolls the list. Call it after the Set that it belongs with.
func (t *TaskList) SetOffset(offset float32) { t.list.scroll.SetOffset(offset) }

// ScrollTo scrolls as little as it takes to show a row.
func (t *TaskList) ScrollTo(index int) { t.list.reveal(index) }

// Focus gives the list the keyboard focus.
func (t *TaskList) Focus() { t.TakeFocus(t.list) }

// Arrange implements kit.Arranger.
func (t *TaskList) Arrange(size fyne.Size) { kit.Place(t.list, 0, 0, size.Width, size.Height) }

func taskRowHeight() float32 { return look.Scaled(52) }

func (t *TaskList) rowCount() int              { return t.value.Len }
func (t *TaskList) rowTop(i int) float32       { return float32(i) * taskRowHeight() }
func (t *TaskList) newRow(l *rowList) listRow  { return newTaskRow(l) }
func (t *TaskList) bindRow(i int, row listRow) { row.(*taskRow).set(t.value.Row(i)) }
func (t *TaskList) rowSelected(key string)     { callWith(t.OnSelected, key) }
func (t *TaskList) rowOpened(key string)       { callWith(t.OnOpened, key) }

func (t *TaskList) rowKey(i int) (string, rowRole) {
	row := t.value.Row(i)
	return row.Key, [...]rowRole{RowTask: roleItem, RowHeading: roleHeading, RowLink: roleLink}[row.Kind]
}

func (t *TaskList) rowMenu(key string, at fyne.Position) {
	if t.OnMenu != nil {
		t.OnMenu(key, at)
	}
}
