package supervisor

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// instant is how long a program can run before the person may well have saved a file meanwhile.
const instant = 2 * time.Second

// scene is what was at work as a look at the folder began, which decides whose each change is.
type scene struct {
	// claims holds what each flight names, and the task that it works for.
	claims []claim
	// rest is the author of what no call names, and restOwner its task.
	rest      checkpoint.Author
	restOwner tracker.Key
}

type claim struct {
	named names
	owner tracker.Key
}

func (j *Job) scene() scene {
	s := scene{rest: checkpoint.Outside}
	for _, f := range j.stretch.flights {
		s.claims = append(s.claims, claim{f.named, f.owner})
		if !f.roams() {
			continue
		}
		s.restOwner = share(s.restOwner, f.owner)
		if time.Since(f.since) > instant {
			s.rest = checkpoint.Uncertain
		} else if s.rest == checkpoint.Outside {
			s.rest = checkpoint.Job
		}
	}
	return s
}

// roams reports whether a call can change more than what it named as it began. What a command with
// several steps touches may only come about as it runs.
func (r *request) roams() bool {
	first := slices.IndexFunc(r.effects, changing)
	return r.unbounded() || slices.ContainsFunc(r.effects[first+1:], changing)
}

// share returns the owner of work that two had a hand in. Zero is nobody.
func share(a, b tracker.Key) tracker.Key {
	if a != 0 && a != b {
		return tracker.SeveralTasks
	}
	return b
}

// claimant returns the task of the calls that name a path, or zero.
func (s scene) claimant(path string) (owner tracker.Key) {
	for _, c := range s.claims {
		if c.named.has(path) {
			owner = share(owner, c.owner)
		}
	}
	return owner
}

func (s scene) author(path string) checkpoint.Author {
	if s.claimant(path) != 0 {
		return checkpoint.Job
	}
	return s.rest
}

func (s scene) owner(path string) tracker.Key {
	return cmp.Or(s.claimant(path), s.restOwner, tracker.NoTask)
}

// noteStep files each change of a step under its task.
func (j *Job) noteStep(step checkpoint.Step, owner func(path string) tracker.Key) {
	files := map[tracker.Key][]tracker.FileChange{}
	var foreign []tracker.FileChange
	for _, change := range step.Changes {
		if change.Author == checkpoint.Outside {
			foreign = append(foreign, fileChange(change))
		} else {
			key := owner(change.Path)
			files[key] = append(files[key], fileChange(change))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(files)) {
		j.note(tracker.Changed{Step: step.Number, Owner: key, Files: files[key]})
	}
	if foreign != nil {
		j.note(tracker.Changed{Step: step.Number, Owner: tracker.NoTask, Foreign: foreign})
	}
}
