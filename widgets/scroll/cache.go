package scroll

import (
	"slices"

	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// spareCells is how many cells stay laid out after they have left the screen.
const spareCells = 48

// identity is a row's key, with its index plus one if the key alone does not tell it from other rows.
type identity struct {
	key   show.ID
	index int
}

// conditions are everything besides its value that decides how a row is laid out.
type conditions struct {
	width float32
	look  look.State
}

// cell shows one row at a time. It is handed another once its own has long been off screen.
type cell[V comparable] struct {
	view  *drawing.View
	paint Painter[V]
}

type entry[V comparable] struct {
	id identity
	cell[V]
	value  V
	under  conditions
	height float32
	// pass and index say when the entry was last used, and for which row.
	pass, index int
}

// cache hands out a laid-out cell for a row, and recycles the cells that were used longest ago.
type cache[V comparable] struct {
	key     func(V) show.ID
	create  func() Painter[V]
	entries map[identity]*entry[V]
	free    []cell[V]
	pass    int
	now     conditions
	// typical is a running mean of row heights, from which the scroll bar guesses at rows never seen.
	typical  float32
	measured int
}

func newCache[V comparable](key func(V) show.ID, create func() Painter[V]) cache[V] {
	return cache[V]{key: key, create: create, entries: map[identity]*entry[V]{}}
}

// begin starts a pass, within which one cell never serves two rows.
func (c *cache[V]) begin(width float32) {
	c.pass++
	c.now = conditions{width: max(width, 1), look: look.Now()}
}

func (c *cache[V]) get(index int, value V) *entry[V] {
	id := identity{key: c.key(value)}
	e := c.entries[id]
	if id.key == (show.ID{}) || e != nil && e.pass == c.pass && e.index != index {
		id.index = index + 1
		e = c.entries[id]
	}
	if e == nil {
		e = &entry[V]{id: id, cell: c.spare()}
		c.entries[id] = e
	}
	if e.under != c.now || e.value != value {
		// Every row takes some room, or filling the screen might read them all.
		e.height = max(1, e.paint(e.view.Blank(), value, c.now.width))
		e.under = c.now
		c.measured = min(c.measured+1, 500)
		c.typical += (e.height - c.typical) / float32(c.measured)
	}
	e.value, e.pass, e.index = value, c.pass, index
	return e
}

func (c *cache[V]) spare() cell[V] {
	last := len(c.free) - 1
	if last < 0 {
		return cell[V]{drawing.NewView(), c.create()}
	}
	cell := c.free[last]
	c.free = c.free[:last]
	return cell
}

// trim recycles old entries in batches. The entries of the present pass always stay.
func (c *cache[V]) trim(onScreen int) {
	if len(c.entries) <= onScreen+2*spareCells {
		return
	}
	var idle []*entry[V]
	for _, e := range c.entries {
		if e.pass != c.pass {
			idle = append(idle, e)
		}
	}
	slices.SortFunc(idle, func(a, b *entry[V]) int { return b.pass - a.pass })
	for _, e := range idle[min(len(idle), spareCells):] {
		delete(c.entries, e.id)
		c.free = append(c.free, e.cell)
	}
}
