package recorder

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// instant is how long a program can run before the person may well have saved a file meanwhile.
const instant = 2 * time.Second

// attribution decides whose each change is, from the calls that were active as a capture began.
type attribution struct {
	calls []*activeCall
	// rest is the author of what no call names, and restOwner its task.
	rest      checkpoint.Author
	restOwner tracker.Key
}

func attribute(active []*activeCall) attribution {
	a := attribution{calls: slices.Clone(active), rest: checkpoint.Outside}
	for _, call := range active {
		if !call.Roams {
			continue
		}
		a.restOwner = share(a.restOwner, call.Owner)
		if time.Since(call.since) > instant {
			a.rest = checkpoint.Uncertain
		} else if a.rest == checkpoint.Outside {
			a.rest = checkpoint.Job
		}
	}
	return a
}

// share returns the owner of work that two had a hand in. Zero is nobody.
func share(a, b tracker.Key) tracker.Key {
	if a != 0 && a != b {
		return tracker.SeveralTasks
	}
	return b
}

// claimant returns the task of the calls that name a path, or zero.
func (a attribution) claimant(path string) (owner tracker.Key) {
	for _, call := range a.calls {
		if call.named.Has(path) {
			owner = share(owner, call.Owner)
		}
	}
	return owner
}

func (a attribution) author(path string) checkpoint.Author {
	if a.claimant(path) != 0 {
		return checkpoint.Job
	}
	return a.rest
}

// events files each change of a step under its task.
func (a attribution) events(step checkpoint.Step) (events []agent.Event) {
	files := map[tracker.Key][]tracker.FileChange{}
	var foreign []tracker.FileChange
	for _, change := range step.Changes {
		if change.Author == checkpoint.Outside {
			foreign = append(foreign, FileChange(change))
		} else {
			owner := cmp.Or(a.claimant(change.Path), a.restOwner, tracker.NoTask)
			files[owner] = append(files[owner], FileChange(change))
		}
	}
	for _, owner := range slices.Sorted(maps.Keys(files)) {
		events = append(events, tracker.Changed{Step: step.Number, Owner: owner, Files: files[owner]})
	}
	if foreign != nil {
		events = append(events, tracker.Changed{Step: step.Number, Owner: tracker.NoTask, Foreign: foreign})
	}
	return events
}

// Events returns the events of a step that no task had a hand in.
func Events(step checkpoint.Step) []agent.Event { return attribution{}.events(step) }
