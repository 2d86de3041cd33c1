package tracker

// cost shares out Claude Code's running total, which is sampled at task boundaries.
type cost struct {
	last float64
	// restarted is set when a new process or conversation may count from lower down.
	restarted bool
	// owed is who was at work before the boundary whose sample is on its way.
	owed Key
}

func (c *cost) boundary(before Key) {
	if c.owed == 0 {
		c.owed = before
	}
}

// spent takes in a running total. A lower one after a restart is the new base, unless it ends a turn: then all
// of it was spent since the restart.
func (t *Tracker) spent(total float64, endsTurn bool) {
	c := &t.cost
	if c.restarted && total < c.last {
		c.last = total
		if endsTurn {
			c.last = 0
		}
	}
	c.boundary(t.owner())
	if more := total - c.last; more > 0 {
		t.job.USD += more
		t.editReceipt(c.owed).USD += more
		c.last = total
	}
	c.restarted, c.owed = false, 0
}
