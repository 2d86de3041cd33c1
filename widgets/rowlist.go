package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

// rowRole says how a row answers the pointer and the keys.
type rowRole int

const (
	roleHeading rowRole = iota // Passed over.
	roleItem                   // Selected, opened, and has a menu.
	roleLink                   // Only opened.
)

// rowSource is what a rowList shows, and where it reports to.
type rowSource interface {
	rowCount() int
	rowTop(i int) float32
	rowKey(i int) (show.ID, rowRole)
	newRow(list *rowList) listRow
	bindRow(i int, row listRow)
	rowSelected(key show.ID)
	rowOpened(key show.ID)
	rowMenu(key show.ID, at fyne.Position)
}

// rowList is a virtualised list that is one stop for the Tab key. The arrow keys move through it,
// Enter and Space open a row, and the Menu key or F10 asks for its menu.
type rowList struct {
	kit.Base
	source rowSource
	rows   *virtual[listRow]
	scroll *kit.Scroll
	empty  *kit.Text

	selected show.ID
	cursor   show.ID // The key of the row that the keys act on.
	ringed   bool    // The list has the focus, and got it or last used it by keyboard.
}

func newRowList(source rowSource) *rowList {
	l := &rowList{source: source, empty: kit.NewText("", styleEmpty)}
	l.rows = newVirtual(source.rowCount, source.rowTop, func() listRow { return source.newRow(l) }, l.bind)
	l.scroll = kit.NewScroll(l.rows)
	l.scroll.Passive = true
	l.Init(l, l.scroll, l.empty)
	return l
}

// update shows the source's present rows.
func (l *rowList) update(selected show.ID, empty string) {
	if selected != l.selected {
		l.selected, l.cursor = selected, selected
	}
	l.Batch(func() {
		l.empty.SetText(empty)
		kit.ShowIf(l.empty, l.source.rowCount() == 0)
		l.rows.Changed()
	})
}

func (l *rowList) bind(i int, row listRow) {
	key, role := l.source.rowKey(i)
	row.frame().setState(rowState{
		key: key, role: role,
		selected: role == roleItem && key == l.selected,
		ringed:   role != roleHeading && l.ringed && key == l.cursor,
	})
	l.source.bindRow(i, row)
}

func (l *rowList) Arrange(size fyne.Size) {
	const inset = 8
	// A card that takes the list's room must not push the selected row out of view.
	keep := -1
	if size.Height < l.scroll.Size().Height {
		for i, row := range l.rows.shown {
			if row.frame().state.selected {
				keep = i
			}
		}
	}
	kit.Place(l.scroll, 0, 0, size.Width, size.Height)
	l.reveal(keep)
	width := size.Width - 2*inset
	height := l.empty.HeightFor(width)
	if height+2*inset > size.Height {
		l.empty.Hide()
	} else {
		kit.ShowIf(l.empty, l.source.rowCount() == 0)
	}
	kit.Place(l.empty, inset, 2*inset, width, height)
}

func (l *rowList) indexOf(key show.ID) int {
	for i := range l.source.rowCount() {
		if k, role := l.source.rowKey(i); k == key && role != roleHeading {
			return i
		}
	}
	return -1
}

// nearest returns the first row that is no heading, going from i in steps of 1 or -1, or else -1.
func (l *rowList) nearest(i, step int) int {
	for ; i >= 0 && i < l.source.rowCount(); i += step {
		if _, role := l.source.rowKey(i); role != roleHeading {
			return i
		}
	}
	return -1
}

// reveal scrolls to a row, and to the heading just above it.
func (l *rowList) reveal(i int) {
	if i < 0 || i >= l.source.rowCount() {
		return
	}
	l.scroll.ScrollIntoView(l.source.rowTop(l.nearest(i-1, -1)+1), l.source.rowTop(i+1))
	l.scroll.ScrollIntoView(l.source.rowTop(i), l.source.rowTop(i+1))
}

func (l *rowList) setCursor(key show.ID, ringed bool) {
	l.cursor, l.ringed = key, ringed
	l.rows.Rearrange()
}

// press acts on a row as a click does.
func (l *rowList) press(key show.ID, role rowRole) {
	if role == roleItem {
		l.source.rowSelected(key)
	}
	l.source.rowOpened(key)
}

// point moves the focus and the cursor to a row that was clicked.
func (l *rowList) point(key show.ID) {
	l.cursor = key
	l.TakeFocus(l)
	l.setCursor(key, false)
}

func (l *rowList) FocusGained() {
	// Fyne also calls this when the window comes to the front, which must not scroll the list.
	i := l.indexOf(l.cursor)
	if _, inView := l.rows.shown[i]; !inView {
		i = l.nearest(l.rows.rowAt(l.scroll.Offset()), 1)
	}
	if i >= 0 {
		key, _ := l.source.rowKey(i)
		l.setCursor(key, true)
	}
}

func (l *rowList) FocusLost()     { l.setCursor(l.cursor, false) }
func (l *rowList) TypedRune(rune) {}

// Disabled keeps the Tab key out of an empty list.
func (l *rowList) Disabled() bool { return l.source.rowCount() == 0 }
func (l *rowList) Enable()        {}
func (l *rowList) Disable()       {}

func (l *rowList) TypedKey(event *fyne.KeyEvent) {
	at, last := l.indexOf(l.cursor), l.source.rowCount()-1
	page := max(1, len(l.rows.shown)-2)
	switch name := event.Name; {
	case name == fyne.KeyDown:
		l.moveTo(at+1, 1)
	case name == fyne.KeyUp:
		l.moveTo(at-1, -1)
	case name == fyne.KeyPageDown:
		l.moveTo(min(at+page, last), 1)
	case name == fyne.KeyPageUp:
		l.moveTo(max(at-page, 0), 1)
	case name == fyne.KeyHome:
		l.moveTo(0, 1)
	case name == fyne.KeyEnd:
		l.moveTo(last, -1)
	case at >= 0 && kit.Presses(name):
		l.press(l.source.rowKey(at))
	case at >= 0 && (name == desktop.KeyMenu || name == fyne.KeyF10):
		l.menuByKey(at)
	default:
		l.PassKey(event)
	}
}

func (l *rowList) moveTo(i, step int) {
	if i = l.nearest(i, step); i < 0 {
		return
	}
	key, role := l.source.rowKey(i)
	l.reveal(i)
	l.setCursor(key, true)
	if role == roleItem {
		l.source.rowSelected(key)
	}
}

func (l *rowList) menuByKey(i int) {
	if key, role := l.source.rowKey(i); role == roleItem {
		l.reveal(i)
		origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(l)
		l.source.rowMenu(key, origin.AddXY(4*gap, l.source.rowTop(i+1)-l.scroll.Offset()))
	}
}
