package scroll

import "tickmark/widgets/show"

// viewport is the part of the rows that is on screen. It works out places and what lies at them, and neither
// draws nor takes events.
type viewport[V comparable] struct {
	rows *rows[V]
	// left is the margin before the rows. It and the height are those of the last Arrange.
	left, height float32
	place        Place
	shown        []shownRow[V]
	atEnd        bool
}

type shownRow[V comparable] struct {
	*entry[V]
	index int
	y     float32
}

// fill finds the rows on screen. It first scrolls back if they would end before the screen does.
func (v *viewport[V]) fill() {
	if v.collect() < v.height && (v.place.Row > 0 || v.place.Offset > 0) {
		v.place = v.endPlace()
	}
	v.atEnd = v.collect() <= v.height+0.5 && v.place.Row+len(v.shown) >= v.rows.count
}

// collect finds the rows on screen and returns where the last of them ends.
func (v *viewport[V]) collect() float32 {
	v.shown = v.shown[:0]
	y := -v.place.Offset
	for i := v.place.Row; i < v.rows.count && y < v.height; i++ {
		e := v.rows.at(i)
		v.shown = append(v.shown, shownRow[V]{e, i, y})
		y += e.height
	}
	return y
}

func (v *viewport[V]) overflows() bool { return !v.atEnd || v.place.Row > 0 || v.place.Offset > 0 }

// endingWith returns the place that has a row at the bottom.
func (v *viewport[V]) endingWith(index int) Place {
	return v.rows.settle(Place{Row: index + 1, Offset: -v.height})
}

func (v *viewport[V]) endPlace() Place { return v.endingWith(v.rows.count - 1) }

// ledPlace returns where the lead would have the list. That may be past its end.
func (v *viewport[V]) ledPlace(lead show.Lead) Place {
	if lead.Top >= v.rows.count {
		return v.endPlace()
	}
	return later(Place{Row: lead.Top}, earlier(Place{Row: lead.Keep}, v.endingWith(min(lead.Through, v.rows.count-1))))
}

// atLead reports whether the list is where the lead would have it. It measures no rows but those near the screen.
func (v *viewport[V]) atLead(lead show.Lead) bool {
	if last := v.place.Row + len(v.shown); lead.Top >= v.rows.count || last < lead.Keep {
		return v.atEnd
	}
	led := v.ledPlace(lead)
	return !led.before(v.place) && (v.atEnd || !v.place.before(led))
}

// drift returns by how many rows those on screen have moved in a list that has grown by so many. A list at
// its very top stays there, to show what was put in front.
func (v *viewport[V]) drift(grown int) int {
	if v.place.Row == 0 && v.place.Offset == 0 {
		return 0
	}
	keyAt := func(i int) identity {
		if !v.rows.has(i) {
			return identity{index: -1}
		}
		return identity{key: v.rows.key(i)}
	}
	was := make(map[identity]int, len(v.shown))
	for _, r := range v.shown {
		if r.id.index != 0 {
			continue
		}
		for _, shift := range [...]int{0, grown} {
			if keyAt(r.index+shift) == r.id {
				return shift
			}
		}
		was[r.id] = r.index
	}
	for i := v.place.Row - searchRange; len(was) > 0 && i <= v.place.Row+searchRange; i++ {
		if index, ok := was[keyAt(i)]; ok {
			return i - index
		}
	}
	return 0
}

// progress returns how far the list is scrolled and about what share of it is on screen, both from 0 to 1.
func (v *viewport[V]) progress() (scrolled, share float32) {
	if !v.overflows() || len(v.shown) == 0 {
		return 0, 1
	}
	last := v.shown[len(v.shown)-1]
	hidden := max(0, last.y+last.height-v.height)
	above := v.rows.rowsAbove(v.place)
	below := float64(v.rows.count-1-last.index) + float64(hidden/last.height)
	total := v.place.Offset + v.height + hidden + float32(v.rows.count-len(v.shown))*v.rows.cells.typical
	return float32(above / (above + below)), v.height / total
}
