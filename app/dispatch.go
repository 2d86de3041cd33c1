package app

import (
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
)

// frame is the shortest time between two redraws that events ask for.
const frame = time.Second / 60

func onUIThread(work func()) { fyne.Do(work) }

// pacer merges any number of changes into one redraw a frame.
type pacer struct {
	due  atomic.Bool
	last atomic.Pointer[time.Time]
}

// changed asks for a redraw, from any goroutine.
func (a *App) changed() {
	if !a.pacer.due.CompareAndSwap(false, true) {
		return
	}
	var wait time.Duration
	if last := a.pacer.last.Load(); last != nil {
		wait = frame - time.Since(*last)
	}
	time.AfterFunc(wait, func() {
		a.dispatch(func() {
			a.pacer.last.Store(new(time.Now()))
			a.pacer.due.Store(false)
			if !a.job.refresh() {
				a.draw()
			}
		})
	})
}

// dispatch runs work on the UI thread, unless the app has closed.
func (a *App) dispatch(work func()) {
	if a.ctx.Err() != nil {
		return
	}
	a.config.Dispatch(func() {
		if a.ctx.Err() == nil {
			work()
		}
	})
}

// fetch runs slow work beside the UI thread, hands its result back to that thread, and redraws.
func fetch[T any](a *App, work func() (T, error), then func(T, error)) {
	go func() {
		result, err := work()
		a.dispatch(func() {
			then(result, err)
			a.draw()
		})
	}()
}

// attempt is fetch for work with no result. It shows a failure, and otherwise runs then, if given.
func (a *App) attempt(work func() error, then func()) {
	fetch(a, noResult(work), func(_ struct{}, err error) {
		if err != nil {
			a.showProblem(err)
		} else if then != nil {
			then()
		}
	})
}

func noResult(work func() error) func() (struct{}, error) {
	return func() (struct{}, error) { return struct{}{}, work() }
}
