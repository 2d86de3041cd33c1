// Package ui is what all pages share: the UI thread, the sheet over the window, and the desktop.
//
// A view keeps what it shows in a [State], and gives its draw function to [Loop.Watch]. It is then drawn
// whenever a state or the backend has changed, and nothing else calls for a redraw. Widgets repaint only
// what differs.
//
// Everything belongs to the UI thread, unless it says otherwise. Whatever may wait goes through [Fetch].
package ui

import (
	"context"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"tickmark/app/memory"
)

// A redraw that the backend asks for waits restFactor times as long as the last one took, and at most a frame.
// Cheap ones, as for jobs that are not on the page, so do not make a tick miss its frame.
const (
	restFactor = 8
	frame      = time.Second / 60
)

// OnUIThread is the dispatcher of a real window.
func OnUIThread(work func()) { fyne.Do(work) }

// Loop is the UI thread. Its context ends when the app closes.
type Loop struct {
	context.Context
	// Close ends the context, from any goroutine.
	Close context.CancelFunc
	// Memory returns spare memory to the system.
	Memory memory.Reclaimer

	dispatch func(func())
	views    []func()
	sources  []func() bool
	// drawing is set during a redraw, and again if that changed a state.
	drawing, again bool

	due       atomic.Bool
	restUntil atomic.Pointer[time.Time]
}

// NewLoop returns a loop, given what runs a function on the UI thread.
func NewLoop(dispatch func(func())) *Loop {
	l := &Loop{dispatch: dispatch}
	l.Context, l.Close = context.WithCancel(context.Background())
	return l
}

// Watch draws a view now, and after every change.
func (l *Loop) Watch(draw func()) {
	l.views = append(l.views, draw)
	draw()
}

// Poll has a view's source read before each frame. It reports whether that will update a state, whose
// redraw then serves the frame.
func (l *Loop) Poll(source func() bool) { l.sources = append(l.sources, source) }

func (l *Loop) redraw() {
	if l.again = true; l.drawing {
		return
	}
	for l.drawing = true; l.again; {
		l.again = false
		for _, draw := range l.views {
			draw()
		}
	}
	l.drawing = false
	l.Memory.Soon()
}

// Changed says, from any goroutine, that something outside the states has changed. Calls that come close
// together make one redraw.
func (l *Loop) Changed() {
	if !l.due.CompareAndSwap(false, true) {
		return
	}
	var wait time.Duration
	if until := l.restUntil.Load(); until != nil {
		wait = time.Until(*until)
	}
	time.AfterFunc(wait, func() {
		l.Post(func() {
			start := time.Now()
			l.restUntil.Store(new(start.Add(frame)))
			l.due.Store(false)
			served := false
			for _, source := range l.sources {
				served = source() || served
			}
			if !served {
				l.redraw()
			}
			l.restUntil.Store(new(start.Add(min(restFactor*time.Since(start), frame))))
		})
	})
}

// Post runs work on the UI thread, from any goroutine, unless the app has closed.
func (l *Loop) Post(work func()) {
	if l.Err() == nil {
		l.dispatch(func() {
			if l.Err() == nil {
				work()
			}
		})
	}
}

// Fetch runs slow work beside the UI thread, and hands its result back to that thread.
func Fetch[T any](l *Loop, work func() (T, error), then func(T, error)) {
	go func() {
		result, err := work()
		l.Post(func() { then(result, err) })
	}()
}

// Run is Fetch for work with no result.
func (l *Loop) Run(work func() error, then func(error)) {
	Fetch(l, func() (any, error) { return nil, work() }, func(_ any, err error) { then(err) })
}

// State is a value that views are drawn from.
type State[T any] struct {
	loop  *Loop
	value T
}

// NewState returns a state that holds a value.
func NewState[T any](l *Loop, value T) *State[T] { return &State[T]{l, value} }

// Get returns the value.
func (s *State[T]) Get() T { return s.value }

// Set replaces the value, and the views follow.
func (s *State[T]) Set(value T) { s.Update(func(v *T) { *v = value }) }

// Update changes the value, and the views follow.
func (s *State[T]) Update(change func(*T)) {
	change(&s.value)
	s.loop.redraw()
}
