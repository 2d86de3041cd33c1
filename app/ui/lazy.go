package ui

import (
	"context"
	"image"
	"maps"
	"slices"
)

// Lazy loads values beside the UI thread as rows ask for them, the latest first, and keeps those that were last used.
type Lazy[K comparable, V any] struct {
	loop *Loop
	load func(context.Context, K) V
	// weigh gives the bytes that a value holds, and room is how many more may be kept.
	weigh func(V) int
	room  int

	ctx    context.Context
	cancel context.CancelFunc
	known  map[K]*lazyValue[V]
	// wanted and later are stacks.
	wanted, later []K
	busy          int
	uses          int
}

type lazyValue[V any] struct {
	value        V
	done         bool
	used, weight int
}

// mostWanted is more than fit a screen. What has been scrolled further past is not loaded.
const mostWanted, mostAtOnce = 64, 2

// NewLazy returns a Lazy that keeps about so many bytes. The caller must close it.
func NewLazy[K comparable, V any](loop *Loop, room int, weigh func(V) int, load func(context.Context, K) V) *Lazy[K, V] {
	l := &Lazy[K, V]{loop: loop, load: load, weigh: weigh, room: room, known: map[K]*lazyValue[V]{}}
	l.ctx, l.cancel = context.WithCancel(loop)
	return l
}

// Get returns a value if it has been loaded. If not, the views are drawn again once it has.
func (l *Lazy[K, V]) Get(key K) (value V, done bool) { return l.get(key, &l.wanted) }

// GetLater is Get for a value that those of Get go ahead of.
func (l *Lazy[K, V]) GetLater(key K) (value V, done bool) { return l.get(key, &l.later) }

func (l *Lazy[K, V]) get(key K, stack *[]K) (value V, done bool) {
	known := l.known[key]
	if known == nil {
		known = &lazyValue[V]{}
		if l.known[key], *stack = known, append(*stack, key); len(*stack) > mostWanted {
			delete(l.known, (*stack)[0])
			*stack = (*stack)[1:]
		}
		l.next()
	}
	l.uses++
	known.used = l.uses
	return known.value, known.done
}

func (l *Lazy[K, V]) next() {
	stack := &l.wanted
	if len(l.wanted) == 0 {
		stack = &l.later
	}
	last := len(*stack) - 1
	if l.busy == mostAtOnce || last < 0 || l.ctx.Err() != nil {
		return
	}
	key := (*stack)[last]
	l.busy, *stack = l.busy+1, (*stack)[:last]
	Fetch(l.loop, func() (V, error) { return l.load(l.ctx, key), nil }, func(value V, _ error) {
		if l.busy--; l.ctx.Err() == nil {
			*l.known[key] = lazyValue[V]{value, true, l.uses, l.weigh(value)}
			l.room -= l.known[key].weight
			l.trim()
			l.loop.Changed()
			l.next()
		}
	})
}

// trim spares what was used in the last redraw or so, which would only be loaded again.
func (l *Lazy[K, V]) trim() {
	if l.room >= 0 {
		return
	}
	for _, key := range slices.SortedFunc(maps.Keys(l.known), func(a, b K) int { return l.known[a].used - l.known[b].used }) {
		if known := l.known[key]; l.room < 0 && known.done && known.used < l.uses-mostWanted {
			l.room += known.weight
			delete(l.known, key)
		}
	}
}

// Close gives up what is being loaded.
func (l *Lazy[K, V]) Close() { l.cancel() }

// Weight returns the bytes that a picture holds.
func Weight(picture image.Image) int {
	if picture == nil {
		return 0
	}
	return 4 * picture.Bounds().Dx() * picture.Bounds().Dy()
}
