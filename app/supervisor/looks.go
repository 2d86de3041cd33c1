package supervisor

import (
	"context"
	"errors"
	"reflect"
	"syscall"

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
				if errors.Is(err, context.Canceled) {
					j.stretch.begun = false
				}
				j.looked(step, scene{}, err)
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
	landing := j.landing()
	if !j.stretch.saved {
		j.land(landing...)
		return func(context.Context, *keeper) func() { return next }
	}
	for _, f := range landing {
		if scope := f.scope(); scope != nil && paths != nil {
			paths = append(paths, scope...)
		} else {
			paths = nil
		}
	}
	if j.job().Protection.Trouble != "" {
		paths = nil // Only a whole look can show that the trouble is over.
	}
	scene := j.scene()
	return func(ctx context.Context, k *keeper) func() {
		step, err := k.journal.Capture(ctx, scene.author, paths...)
		return func() {
			// What a failed look has missed is still the job's when a later one finds it.
			if err == nil {
				j.land(landing...)
			}
			j.looked(step, scene, err)
			next()
		}
	}
}

// looked records a step, and whether the folder is still being saved.
func (j *Job) looked(step checkpoint.Step, scene scene, err error) {
	if errors.Is(err, context.Canceled) {
		return
	}
	j.noteStep(step, scene.owner)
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
