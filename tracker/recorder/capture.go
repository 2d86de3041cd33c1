package recorder

import (
	"context"
	"errors"
	"reflect"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/agent/process"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
)

// capture records what has changed in a scope and in those of the calls that have ended. A nil scope is
// the whole folder. The caller has the turn.
func (r *Recorder) capture(ctx context.Context, scope []string) {
	folders := r.job.Job().Folders()
	r.mu.Lock()
	ended, who, events := r.calls.ended(), attribute(r.calls.active), r.calls.notes
	r.calls.notes = nil
	who.evidence = &evidence{folders: folders, began: r.began, writers: process.NewWriters(ctx)}
	for _, call := range r.calls.active {
		who.evidence.elsewhere = append(who.evidence.elsewhere, call.Elsewhere...)
	}
	r.mu.Unlock()
	who.away = r.job.Presence.awaySince(who.since)
	for _, call := range ended {
		if call.Writes != nil && scope != nil {
			scope = append(scope, call.Writes...)
		} else {
			scope = nil
		}
	}
	var err error
	if r.begun {
		if r.protection.Trouble != "" {
			scope = nil // Only a whole capture can show that the trouble is over.
		}
		var step checkpoint.Step
		if step, err = r.journal.Capture(ctx, who.judge, scope...); !errors.Is(err, context.Canceled) {
			events = append(append(events, who.events(step)...), r.noteCoverage(err)...)
		}
	} else if errors.Is(paths.Check(folders.Changeable()...), paths.ErrFolderGone) {
		events = append(events, tracker.Protection{Trouble: tracker.TroubleGone})
	}
	stored := r.job.Record(events...)
	// What a failed capture has missed is still the job's when a later one finds it.
	if err == nil {
		r.update(func() { r.calls.remove(ended...) })
	}
	if stored == nil {
		r.updateMarker()
	}
}

// noteCoverage follows a save or a capture, and returns the event that says what is covered, if that is news.
func (r *Recorder) noteCoverage(err error) []agent.Event {
	var coverage checkpoint.Coverage
	if r.journal != nil {
		coverage = r.journal.Folder().Coverage()
	}
	r.update(func() {
		if r.coverage = nil; err == nil {
			r.coverage = &coverage
		}
	})
	protection := protectionOf(coverage.Gaps, err)
	was := r.protection
	// A folder that is gone stops the job, even if it was gone the last time too.
	if r.protection = &protection; was == nil && protection.Trouble != tracker.TroubleGone {
		was = &r.job.Job().Protection
	}
	if reflect.DeepEqual(was, &protection) {
		return nil
	}
	return []agent.Event{protection}
}

// protectionOf sums up how a save or a capture went.
func protectionOf(gaps []checkpoint.Gap, err error) tracker.Protection {
	var p tracker.Protection
	if refused, ok := errors.AsType[*checkpoint.RefusedError](err); ok {
		p.Trouble = map[checkpoint.Refusal]tracker.Trouble{
			checkpoint.HomeFolder: tracker.TroubleHome, checkpoint.HoldsOwnData: tracker.TroubleOwnData,
			checkpoint.TooManyFiles: tracker.TroubleTooLarge, checkpoint.TooBig: tracker.TroubleTooLarge,
			checkpoint.NoSpace: tracker.TroubleNoSpace, checkpoint.CapReached: tracker.TroubleCap,
			checkpoint.FolderGone: tracker.TroubleGone,
		}[refused.Reason]
	} else if paths.DiskFull(err) {
		p.Trouble = tracker.TroubleNoSpace
	} else if err != nil {
		p.Trouble = tracker.TroubleOther
	}
	if err != nil {
		logrus.WithError(err).Warn("could not save a folder")
	}
	for _, gap := range gaps {
		if gap.Personal() {
			if p.Gaps++; p.Gaps <= 10 {
				p.NotSaved = append(p.NotSaved, gap.Path)
			}
		}
	}
	return p
}
