package scroll

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// rowEnd is an offset past all that any row says.
const rowEnd = math.MaxInt32

// position is a place in what the rows say. It holds for any width, and whether or not the row is on screen.
type position struct {
	row, offset int
	key         show.ID
}

func (p position) before(other position) bool {
	return p.row < other.row || p.row == other.row && p.offset < other.offset
}

// selection runs from where it was begun to its head, which the person moves. If they are equal, it is only
// where Shift would start one.
type selection struct {
	placed       bool
	anchor, head position
}

func (s selection) bounds() (from, to position) {
	if s.head.before(s.anchor) {
		return s.head, s.anchor
	}
	return s.anchor, s.head
}

func (s selection) empty() bool { return s.anchor == s.head }

// within returns the offsets between which a row is selected.
func (s selection) within(row int) (from, to int) {
	first, last := s.bounds()
	if s.empty() || row < first.row || row > last.row {
		return 0, 0
	}
	if to = rowEnd; row == last.row {
		to = last.offset
	}
	if row == first.row {
		from = first.offset
	}
	return from, to
}

// selecting is the list that was last selected in. The window shows one selection at a time.
var selecting interface{ deselect() }

func (l *List[V]) deselect() {
	l.selection = selection{}
	l.expose()
}

func (l *List[V]) selectBetween(anchor, head position) {
	if selecting != nil && selecting != any(l) {
		selecting.deselect()
	}
	selecting, l.selection = l, selection{true, anchor, head}
	l.expose()
}

func (l *List[V]) selectAll() {
	if l.rows.count > 0 {
		l.selectBetween(l.rows.positionIn(0, 0), l.rows.positionIn(l.rows.count-1, rowEnd))
	}
}

// SelectIn shows a row, and selects the stretch that find picks from what it says.
func (l *List[V]) SelectIn(row int, find func(says string) (from, to int)) {
	if !l.rows.has(row) {
		return
	}
	l.ScrollTo(row)
	from, to := find(l.rows.read()(row).Says())
	l.selectBetween(l.rows.positionIn(row, from), l.rows.positionIn(row, to))
	l.showHead()
}

// relocateSelection finds the rows of its ends again, and drops it if one has gone. It also finds where the
// mouse went down, which a drag goes on selecting from.
func (l *List[V]) relocateSelection(grown int) {
	find := func(a, b *position) bool { return l.rows.relocate(a, grown) && l.rows.relocate(b, grown) }
	switch s, p := &l.selection, &l.pointer; {
	case !s.placed:
	case !find(&s.anchor, &s.head):
		*s = selection{}
	case !find(&p.from, &p.to):
		p.from, p.to = s.anchor, s.anchor
	}
}

// SelectedText returns the selection as it is copied.
func (l *List[V]) SelectedText() string {
	if l.selection.empty() {
		return ""
	}
	var rows []string
	first, last := l.selection.bounds()
	for row, read := first.row, l.rows.read(); row <= last.row; row++ {
		if text := read(row).Copy(l.selection.within(row)); text != "" {
			rows = append(rows, text)
		}
	}
	return strings.Join(rows, "\n")
}

func (l *List[V]) copy() {
	if text := l.SelectedText(); text != "" {
		fyne.CurrentApp().Clipboard().SetContent(text)
	}
}

// showMenu offers what can be done with a spot, which may be none, and with the text.
func (l *List[V]) showMenu(spot reachable, at fyne.Position) {
	var actions []show.Action
	if spot.Menu != nil {
		actions = spot.Menu()
	}
	if !l.selection.empty() || len(actions) == 0 {
		if actions != nil {
			actions = append(actions, show.Action{})
		}
		actions = append(actions, show.Action{Label: words.T("Copy"), Disabled: l.selection.empty(), Do: l.copy}, show.Action{Label: words.T("Select all"), Do: l.selectAll})
	}
	kit.ShowMenu(l.Canvas(), at, kit.MenuItems(actions))
}
