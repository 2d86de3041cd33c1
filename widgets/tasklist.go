package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// TaskList is the live checklist. Its cost does not depend on the number of rows.
type TaskList struct {
	kit.Base
	// OnSelected is called for a task that is clicked or reached with the arrow keys.
	OnSelected func(key show.ID)
	// OnOpened is called for a task or link on a click, Enter or Space, after any OnSelected.
	OnOpened func(key show.ID)
	// OnMenu asks for a task's menu at a position on the canvas.
	OnMenu func(key show.ID, at fyne.Position)

	value show.TaskList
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
func (t *TaskList) Set(value show.TaskList) {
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
func (t *TaskList) rowSelected(key show.ID)    { callWith(t.OnSelected, key) }
func (t *TaskList) rowOpened(key show.ID)      { callWith(t.OnOpened, key) }

func (t *TaskList) rowKey(i int) (show.ID, rowRole) {
	row := t.value.Row(i)
	return row.Key, [...]rowRole{show.RowTask: roleItem, show.RowHeading: roleHeading, show.RowLink: roleLink}[row.Kind]
}

func (t *TaskList) rowMenu(key show.ID, at fyne.Position) {
	if t.OnMenu != nil {
		t.OnMenu(key, at)
	}
}
