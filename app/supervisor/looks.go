package supervisor

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"syscall"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// Progress is how far a save has come.
type Progress = checkpoint.Progress

// saveFolder starts the checkpoint that a stretch of work begins with.
func (j *Job) saveFolder() {
	j.chores.add(chore{need: firstSave, plan: func() work {
		return func(ctx context.Context, k *keeper) func() {
			var step checkpoint.Step
			err := k.open()
			if err == nil {
				_, err = k.folder.Save(ctx, func(progress Progress) {
					j.mail.post(func() { j.stretch.saving, j.record.changed = progress, true })
				})
			}
			if err == nil {
				step, err = k.journal.Capture(ctx, nil)
			}
			return func() {
				j.stretch.saved = err == nil
				j.looked(step, tracker.NoTask, err)
			}
		}
	}})
}

// look records what has changed at some paths, or in the whole folder, and then runs next.
func (j *Job) look(paths []string, next func()) {
	st := &j.stretch
	switch trouble := j.job().Protection.Trouble; {
	case st.saved:
	case !st.begun, j.chores.idle() && !j.job().Stopping && trouble != tracker.TroubleTooLarge:
		// Room may have been made since the first save failed.
		st.begun = true
		j.saveFolder()
	}
	j.chores.add(chore{plan: func() work { return j.capture(paths, next) }})
}

// glance looks at the whole folder if nothing else is being done, and gives way if something is.
func (j *Job) glance() {
	if j.chores.idle() && j.stretch.saved {
		j.chores.add(chore{need: optional, plan: func() work { return j.capture(nil, func() {}) }})
	}
}

func (j *Job) capture(paths []string, next func()) work {
	if !j.stretch.saved {
		return func(context.Context, *keeper) func() { return next }
	}
	if j.job().Protection.Trouble != "" {
		paths = nil // Only a whole look can show that the trouble is over.
	}
	scene := j.scene()
	return func(ctx context.Context, k *keeper) func() {
		step, err := k.journal.Capture(ctx, scene.author, paths...)
		return func() {
			j.looked(step, scene.owner, err)
			next()
		}
	}
}

// looked records a step, and whether the folder is still being saved.
func (j *Job) looked(step checkpoint.Step, owner tracker.Key, err error) {
	if errors.Is(err, context.Canceled) {
		return
	}
	j.noteStep(step, owner)
	if folder := j.chores.keeper.folder; folder != nil {
		j.chores.gaps = folder.Gaps()
	}
	if protection := protectionOf(j.chores.gaps, err); !reflect.DeepEqual(protection, j.job().Protection) {
		logrus.WithFields(logrus.Fields{"job": j.ID, "trouble": protection.Trouble, "gaps": protection.Gaps}).Info("the checkpoints' cover changed")
		j.note(protection)
	}
	if j.job().Protection.Trouble == tracker.TroubleGone {
		j.halt(tracker.Halted{Cause: tracker.ByMissingFolder})
	}
}

func (j *Job) noteStep(step checkpoint.Step, owner tracker.Key) {
	if step.Number == 0 {
		return
	}
	changed := tracker.Changed{Step: step.Number, Owner: owner}
	for _, change := range step.Changes {
		if change.Author == checkpoint.Outside {
			changed.Foreign = append(changed.Foreign, fileChange(change))
		} else {
			changed.Files = append(changed.Files, fileChange(change))
		}
	}
	j.note(changed)
}

func protectionOf(gaps []checkpoint.Gap, err error) tracker.Protection {
	var p tracker.Protection
	if refused, ok := errors.AsType[*checkpoint.RefusedError](err); ok {
		p.Trouble = map[checkpoint.Refusal]tracker.Trouble{
			checkpoint.HomeFolder: tracker.TroubleHome, checkpoint.HoldsOwnData: tracker.TroubleOwnData,
			checkpoint.TooManyFiles: tracker.TroubleTooLarge, checkpoint.TooBig: tracker.TroubleTooLarge,
			checkpoint.NoSpace: tracker.TroubleNoSpace, checkpoint.CapReached: tracker.TroubleCap,
			checkpoint.FolderGone: tracker.TroubleGone,
		}[refused.Reason]
	} else if errors.Is(err, syscall.ENOSPC) {
		p.Trouble = tracker.TroubleNoSpace
	} else if err != nil {
		p.Trouble = tracker.TroubleOther
	}
	for _, gap := range gaps {
		if personal(gap) {
			if p.Gaps++; p.Gaps <= 10 {
				p.NotSaved = append(p.NotSaved, gap.Path)
			}
		}
	}
	return p
}

// reconcile squares a job that has just been opened with its checkpoints, which may have been freed
// since, or hold steps that an earlier run had no time to put on record.
func (j *Job) reconcile() {
	job, orphan := j.job(), j.stretch.orphan
	if job.Running() || job.Steps == job.FreedSteps && orphan.owner == 0 {
		return
	}
	j.stretch.orphan = abandonment{}
	j.chores.add(chore{plan: func() work {
		return func(ctx context.Context, k *keeper) func() {
			if k.open() != nil {
				return func() {}
			}
			if orphan.owner != 0 {
				_, _ = k.journal.Capture(ctx, orphan.author(k.path)) // If it fails, there is no step to add.
			}
			steps := k.journal.Steps()
			return func() { j.catchUp(steps, orphan.owner) }
		}
	}})
}

func (j *Job) catchUp(steps []checkpoint.Step, owner tracker.Key) {
	if job := j.job(); job.Steps > job.FreedSteps && (len(steps) == 0 || steps[0].Number > job.Steps) {
		j.note(tracker.Freed{})
	}
	for _, step := range steps {
		if step.Number > j.job().Steps && owner != 0 {
			j.noteStep(step, owner)
		}
	}
}

// abandonment is what is known of a job at the moment that its Tickmark died.
type abandonment struct {
	owner tracker.Key
	// changing is set if Claude had asked to change anything.
	changing bool
	// until is the latest that it can have done so.
	until time.Time
}

// author cannot be sure of anything that was not seen in time, except that a file written after the
// job's processes were gone is not the job's.
func (a abandonment) author(folder string) func(string) checkpoint.Author {
	return func(path string) checkpoint.Author {
		info, err := os.Lstat(filepath.Join(folder, path))
		if !a.changing || err == nil && info.ModTime().After(a.until) {
			return checkpoint.Outside
		}
		return checkpoint.Uncertain
	}
}
