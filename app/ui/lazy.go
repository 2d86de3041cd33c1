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
	wanted []K
	busy   int
	uses   int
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
func (l *Lazy[K, V]) Get(key K) (value V, done bool) {
	known := l.known[key]
	if known == nil {
		known = &lazyValue[V]{}
		if l.known[key], l.wanted = known, append(l.wanted, key); len(l.wanted) > mostWanted {
			delete(l.known, l.wanted[0])
			l.wanted = l.wanted[1:]
		}
		l.next()
	}
	l.uses++
	known.used = l.uses
	return known.value, known.done
}

// GetLater is Get for a value that all others go ahead of.
func (l *Lazy[K, V]) GetLater(key K) (value V, done bool) {
	if l.known[key] == nil && len(l.wanted) < mostWanted {
		l.known[key], l.wanted = &lazyValue[V]{}, slices.Insert(l.wanted, 0, key)
		l.next()
	} else if l.known[key] == nil {
		return value, false
	}
	return l.Get(key)
}

func (l *Lazy[K, V]) next() {
	if l.busy == mostAtOnce || len(l.wanted) == 0 || l.ctx.Err() != nil {
		return
	}
	key := l.wanted[len(l.wanted)-1]
	l.busy, l.wanted = l.busy+1, l.wanted[:len(l.wanted)-1]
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
