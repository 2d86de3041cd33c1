package checkpoint

import (
	"cmp"
	"slices"
)

// trail is what the selected changes did to one path: from the state before the first to the state
// after the last. When others move the file, the trail goes with it.
type trail struct {
	delta
	latest *Version // As the last change of anyone's left it.
	left   string   // Where the selected changes left the file.
	marks
	emptied   bool // Others have taken the file away, so what is at the path may be another.
	everMixed bool // It was mixed at some time, so a restore may have brought that work back.

	// first is the file that was at the path to begin with, and last the one that is there in the end.
	first, last *thread
}

// marks is what stays with a file when the job moves it.
type marks struct {
	others Obstacle // Who else has changed it.
	mixed  bool     // What the job left may hold work that they did in between.
	theirs Obstacle // Why it is the person's, whatever it holds.
	// doubted is the first step in which the person may have made the change.
	doubted int
	carried bool
}

type thread struct {
	Thread
	began, ended *trail // Nil if the changes made the file, or deleted it.
	// moves and rewrites are what the work that is to be kept did to the file afterwards.
	moves, rewrites []Ref
}

// trails holds the trail of each path, and the thread of each file.
type trails struct {
	at map[string]*trail
	// list holds them as they were begun, which is nearly in order of path and so quicker to go through.
	list    []*trail
	threads []*thread
	// vacated holds the trails that a move which has been taken back led away from each path.
	vacated map[string]*trail
	// carried holds the content that was moved in, which may since have been copied to any path.
	carried map[Hash]bool
}

func newTrails() trails {
	return trails{at: map[string]*trail{}, vacated: map[string]*trail{}, carried: map[Hash]bool{}}
}

// follow takes in a step.
func (all *trails) follow(step int, deltas []delta, role func(int, Change) Role) {
	for _, c := range changes(deltas) {
		if !c.Author.own() {
			all.cross(c, ChangedOutside)
			continue
		}
		switch role(step, c) {
		case Take:
			all.take(step, c)
		case Keep:
			source := all.at[c.From]
			if t := all.cross(c, ChangedLater); t != nil && cmp.Or(t.last, t.first) != nil {
				file := cmp.Or(t.last, t.first)
				if t == source {
					file.moves = append(file.moves, Ref{step, c.Path})
				} else if c.Kind != Moved {
					file.rewrites = append(file.rewrites, Ref{step, c.Path})
				}
			}
		case Claimed:
			if t := all.cross(c, BroughtBack); t != nil && c.After.Type != None && c.After.Type != Dir {
				t.theirs = max(t.theirs, BroughtBack)
			}
		case Void:
			all.crossVoid(c)
		}
	}
}

// take adds a selected change.
func (all *trails) take(step int, c Change) {
	d := delta{cmp.Or(c.From, c.Path), c.Author, c.Before, c.After}
	if c.Kind == Moved {
		d.after = nothing
	}
	t := all.extend(d)
	file := t.last
	if file == nil {
		file = &thread{}
		if all.threads = append(all.threads, file); t.first == nil && t.before.Type != None {
			t.first = file
		}
	}
	file.Changes, t.last = append(file.Changes, Ref{step, c.Path}), nil
	switch c.Author {
	case Uncertain:
		t.doubted = cmp.Or(t.doubted, step)
	case Late:
		t.theirs = max(t.theirs, AfterCrash)
	case Carried:
		t.carried, all.carried[c.After.Content] = true, c.After.savedFile()
	}
	if source := t; c.Kind == Moved {
		t = all.extend(delta{c.Path, c.Author, nothing, c.After})
		t.marks = marks{
			max(t.others, source.others), t.mixed || source.mixed, max(t.theirs, source.theirs),
			cmp.Or(t.doubted, source.doubted), t.carried || source.carried,
		}
	}
	if c.After.Type != None {
		t.last = file
	}
}

func (all *trails) extend(d delta) *trail {
	t := all.at[d.path]
	switch {
	case t == nil:
		t = &trail{delta: d}
		all.at[d.path], all.list = t, append(all.list, t)
	case differs(t.before, t.after):
		t.see(d.before)
		t.mixed = t.mixed || !untouched(t.after, d.before)
		t.after = d.after
	default:
		// Earlier changes that cancel out have left nothing to go back from.
		t.delta, t.marks = d, marks{others: t.others}
	}
	t.everMixed = t.everMixed || t.mixed
	t.mixed = t.mixed || t.everMixed && d.author == Restore
	t.latest, t.left = d.after, d.path
	return t
}

// cross notes a change that is not selected, and returns the trail that it lies on.
func (all *trails) cross(c Change, who Obstacle) *trail {
	t, before := all.at[c.Path], c.Before
	if c.Kind == Moved {
		source := all.at[c.From]
		if source.holds(c.Before) && (t == nil || t.before.Type == None && t.after.Type == None) {
			source.see(c.Before)
			delete(all.at, c.From)
			all.at[c.Path], source.path, source.latest = source, c.Path, c.After
			if who == ChangedOutside {
				source.theirs = max(source.theirs, MovedOutside)
			}
			return source
		}
		if before = nothing; source != nil {
			source.others, source.latest, source.emptied = max(source.others, who), nothing, true
		}
	}
	if t != nil {
		t.see(before)
		t.others, t.latest, t.emptied = max(t.others, who), c.After, t.emptied || c.After.Type == None
	}
	return t
}

// crossVoid also follows a file back where a restore did not simply move it, but wrote it anew.
func (all *trails) crossVoid(c Change) {
	if t := all.vacated[c.Path]; t != nil && c.Author == Restore && c.After.Type != None && all.at[c.Path] == nil && !all.at[c.From].holds(c.Before) {
		delete(all.at, t.path)
		all.at[c.Path], t.path, t.latest = t, c.Path, c.After
	} else if source := all.at[c.From]; all.cross(c, 0) == source && source != nil && c.Author != Restore {
		all.vacated[c.From] = source
	}
}

// holds reports whether a file at the trail's path is the one that it is about.
func (t *trail) holds(v *Version) bool {
	return t != nil && t.after.Type != None && (!t.emptied || alike(t.after, v))
}

// see compares what is at the path with what the steps have left there.
func (t *trail) see(v *Version) {
	if !untouched(t.latest, v) {
		t.others = ChangedOutside
	}
}

// conflict says why what is at the path now is not purely the work of the selected changes, if it is not.
func (t *trail) conflict(now *Version) Obstacle {
	if t == nil {
		return ChangedOutside
	}
	if t.see(now); t.mixed || !untouched(t.after, now) {
		return max(t.others, t.theirs)
	}
	return t.theirs
}

// ends drops the trails that others have replaced, and tells each thread where it began and ended.
func (all *trails) ends() {
	all.list = slices.DeleteFunc(all.list, func(t *trail) bool { return all.at[t.path] != t })
	for _, t := range all.list {
		if t.first != nil {
			t.first.began = t
		}
		if t.last != nil {
			t.last.ended = t
		}
	}
}
