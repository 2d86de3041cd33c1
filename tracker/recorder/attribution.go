package recorder

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
)

// attribution decides whose each change is, from the calls that were active as a capture began.
type attribution struct {
	// exact holds the calls of which it is known what they wrote.
	exact []activeCall
	// owner is the task of the other calls, or zero if there are none. Since is when the first began.
	owner tracker.Key
	since time.Time
	// working is set if any of those is more than a server that waits for visitors.
	working bool
	// away is set if the person may have been at work in another app meanwhile.
	away     bool
	evidence *evidence
}

// attribute takes copies of the calls. One that Claude is waiting for comes before those in the background.
func attribute(active []*activeCall) attribution {
	var a attribution
	var ranks [3][]*activeCall
	for _, call := range active {
		switch {
		case call.Writes != nil || call.Watch != nil:
			a.exact = append(a.exact, *call)
		case call.serves:
			ranks[2] = append(ranks[2], call)
		case call.lingers():
			ranks[1] = append(ranks[1], call)
		default:
			ranks[0] = append(ranks[0], call)
		}
	}
	if rank := slices.IndexFunc(ranks[:], func(calls []*activeCall) bool { return calls != nil }); rank >= 0 {
		a.since, a.working = ranks[rank][0].since, rank < 2
		for _, call := range ranks[rank] {
			a.owner = share(a.owner, call.Owner)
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

// addNewWrites takes in a command's writes in lower case, since it may have spelt a name otherwise than the disk does.
func (c activeCall) addNewWrites(folders paths.Folders) {
	for _, path := range c.Watch.NewWrites() {
		name, _ := folders.Name(path)
		c.writes.Add(strings.ToLower(name))
	}
}

func (c activeCall) wrote(path string) bool {
	if c.Watch != nil {
		return c.writes.Has(strings.ToLower(path))
	}
	return edited(c.writes, path)
}

// edited reports whether a path is one that some edits name, or what one of them has left half done.
func edited(named paths.Set, path string) bool {
	return named.Has(path) || named.Has(agent.EditTarget(path))
}

// writer returns the call that is known to have written a path, if there is one.
func (a attribution) writer(path string) *activeCall {
	if at := slices.IndexFunc(a.exact, func(call activeCall) bool { return call.wrote(path) }); at >= 0 {
		return &a.exact[at]
	}
	return nil
}

func (a attribution) judge(changes []checkpoint.Change) {
	a.evidence.index(changes)
	// A write is seen before it is made, so this has all that the capture has found.
	for _, call := range a.exact {
		if call.Watch != nil {
			call.addNewWrites(a.evidence.folders)
		}
	}
	for i, change := range changes {
		changes[i].Author = a.author(change)
	}
}

func (a attribution) author(c checkpoint.Change) checkpoint.Author {
	switch writer := a.writer(c.Path); {
	case writer != nil && writer.Watch != nil && a.evidence.byPerson(c):
		return checkpoint.Uncertain
	case writer != nil && writer.Watch == nil && writer.succeeded && !a.working:
		return checkpoint.Made
	case writer != nil:
		return checkpoint.Job
	case a.owner == 0:
		return checkpoint.Outside
	case a.evidence.byPerson(c), !a.working && !a.evidence.byServer(c):
		return checkpoint.Alongside
	case a.evidence.carriedIn(c):
		return checkpoint.Carried
	case a.away && a.working && c.Kind == checkpoint.Changed && c.After.Type == checkpoint.File && rewritten(c):
		return checkpoint.Uncertain
	}
	return checkpoint.Job
}

// rewritten reports whether a change is to more than a file's date or mode, as far as is known.
func rewritten(c checkpoint.Change) bool {
	return c.Before.Content != c.After.Content || c.After.Unsaved != 0
}

// events files each change of a step under its task.
func (a attribution) events(step checkpoint.Step) (events []agent.Event) {
	owned := map[tracker.Key]tracker.Changed{}
	var foreign []tracker.FileChange
	for _, change := range step.Changes {
		if change.Author.Foreign() {
			foreign = append(foreign, FileChange(change))
			continue
		}
		owner, since := cmp.Or(a.owner, tracker.NoTask), a.since
		if writer := a.writer(change.Path); writer != nil {
			owner, since = writer.Owner, writer.since
		}
		files := owned[owner].Files
		if len(owned) == 0 {
			files = make([]tracker.FileChange, 0, len(step.Changes)) // Most steps have one owner.
		}
		changed := tracker.Changed{Step: step.Number, Owner: owner, Files: append(files, FileChange(change))}
		if !since.IsZero() {
			changed.Since = since.UnixMilli()
		}
		owned[owner] = changed
	}
	for _, owner := range slices.Sorted(maps.Keys(owned)) {
		events = append(events, owned[owner])
	}
	if foreign != nil {
		events = append(events, tracker.Changed{Step: step.Number, Owner: tracker.NoTask, Foreign: foreign})
	}
	return events
}

// Events returns the events of a step that no task had a hand in.
func Events(step checkpoint.Step) []agent.Event { return attribution{}.events(step) }
