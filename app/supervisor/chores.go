package supervisor

import (
	"context"
	"slices"

	"tickmark/tracker/checkpoint"
)

// chores runs a job's checkpoint work in order, one piece at a time, beside the job's goroutine.
type chores struct {
	waiting []chore
	current *chore
	cancel  context.CancelFunc
	// keeper is touched only by the running chore, or by the job's goroutine while none runs.
	keeper keeper
	// gaps is what the last look left out.
	gaps []checkpoint.Gap
}

type need uint8

const (
	// needed work is always done.
	needed need = iota
	// firstSave is given up if the job ends without having changed anything.
	firstSave
	// optional work gives way to any other.
	optional
)

type chore struct {
	need need
	// anytime is set for work that does not have to wait for the job's turn in its folder.
	anytime bool
	// plan runs on the job's goroutine when the chore's turn comes, and returns the work.
	plan func() work
}

// work runs beside the job's goroutine, and returns what is then to be run on it.
type work func(context.Context, *keeper) func()

func (c *chores) idle() bool { return c.current == nil && len(c.waiting) == 0 }

func (c *chores) add(next chore) {
	if next.need != optional {
		c.dropOptional(false)
	}
	c.waiting = append(c.waiting, next)
}

// after runs next once the work that is waiting now has been done.
func (c *chores) after(next func()) {
	c.add(chore{need: needed, plan: func() work { return func(context.Context, *keeper) func() { return next } }})
}

// dropOptional gives up the work that nobody waits for, and with saves set the first save too.
func (c *chores) dropOptional(saves bool) {
	drop := func(other chore) bool { return other.need == optional || saves && other.need == firstSave }
	c.waiting = slices.DeleteFunc(c.waiting, drop)
	if c.current != nil && drop(*c.current) {
		c.cancel()
	}
}

// keepsClaudeWaiting reports whether a look is queued behind the first save.
func (c *chores) keepsClaudeWaiting() bool {
	return c.current != nil && c.current.need == firstSave && len(c.waiting) > 0
}

func (j *Job) startChore() {
	c := &j.chores
	if c.current != nil || len(c.waiting) == 0 {
		return
	}
	// A job that Claude took up again by itself has to wait for its folder like any other.
	if job := j.job(); job.Running() && !job.Stopping && !c.waiting[0].anytime && !j.sup.queue.granted(j.place) {
		return
	}
	next := c.waiting[0]
	ctx, cancel := context.WithCancel(context.Background())
	c.waiting, c.current, c.cancel = c.waiting[1:], &next, cancel
	c.keeper.store, c.keeper.id, c.keeper.path = j.sup.checkpoints, j.ID, j.job().Folder
	run := next.plan()
	go func() {
		finish := run(ctx, &c.keeper)
		cancel()
		j.mail.post(func() {
			c.current = nil
			finish()
		})
	}()
}
