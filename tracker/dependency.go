package tracker

import (
	"slices"

	"tickmark/agent"
)

type dependency struct{ blocker, blocked string }

// depend records a dependency. In a recording, where task calls ran at once, one of its tasks may be
// confirmed later. Live it does not exist, though an older Claude Code reports success.
func (t *Tracker) depend(d dependency) {
	for _, id := range []string{d.blocker, d.blocked} {
		if _, known := t.plan.byID[id]; !known {
			if t.recorded {
				t.plan.early[id] = append(t.plan.early[id], d)
			}
			return
		}
	}
	blocker, blocked := t.job.Task(t.plan.byID[d.blocker]), t.job.Task(t.plan.byID[d.blocked])
	if blocker.Status != agent.Deleted && !slices.Contains(blocked.BlockedBy, blocker.Key) {
		blocked = t.edit(blocked.Key)
		blocked.BlockedBy = append(blocked.BlockedBy, blocker.Key)
		t.plan.blocks[blocker.Key] = append(t.plan.blocks[blocker.Key], blocked.Key)
	}
}

func (t *Tracker) unblock(removed Key) {
	for _, key := range t.plan.blocks[removed] {
		task := t.edit(key)
		task.BlockedBy = without(task.BlockedBy, func(blocker Key) bool { return blocker == removed })
	}
	delete(t.plan.blocks, removed)
}
