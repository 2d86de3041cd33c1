package schedule

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/app/supervisor"
	"tickmark/tracker"
)

const (
	// lookAgain bounds every wait, since a timer does not count the time that the computer sleeps.
	lookAgain = 30 * time.Second
	// answerTimeout is how long an unattended job keeps a folder that nobody else wants, while it waits for an answer.
	answerTimeout = time.Hour
	// resetMargin allows for a clock that is ahead of the service's.
	resetMargin = 20 * time.Second
)

// Load reads the saved jobs.
func (s *Saved) Load(wording Wording) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wording = wording
	return s.reload()
}

// Serve does what falls due, until ctx ends. The saved jobs and the list of jobs have to be loaded.
func (s *Saved) Serve(ctx context.Context) {
	r := round{Saved: s, asking: map[string]time.Time{}}
	for {
		listing, turned := s.config.Jobs.Watch()
		r.now, r.next = s.Now(), time.Time{}
		for _, saved := range s.List() {
			r.runIfDue(saved.ID)
		}
		r.carryOn(listing)
		r.giveWay(listing)
		var rang <-chan time.Time
		if !r.next.IsZero() {
			rang = s.config.Clock.After(min(r.next.Sub(s.Now()), lookAgain))
		}
		select {
		case <-rang:
		case <-turned:
		case <-s.edited:
		case <-ctx.Done():
			return
		}
	}
}

// round goes through all that may be due at one moment. Only asking is kept for the next.
type round struct {
	*Saved
	// next is when something will be due, if anything will.
	now, next time.Time
	// asking holds since when each unattended job has been seen to wait, by the id of its ask.
	asking map[string]time.Time
}

// due reports whether a time has come, and otherwise remembers it. The zero time never comes.
func (r *round) due(at time.Time) bool {
	if at.After(r.now) && (r.next.IsZero() || at.Before(r.next)) {
		r.next = at
	}
	return !at.IsZero() && !at.After(r.now)
}

func (r *round) runIfDue(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	err := r.countEnding(r.Find(id))
	if saved := r.Find(id); err == nil && r.due(Next(saved)) && saved.Record.Run == "" {
		err = r.startDue(saved)
	}
	if err != nil {
		logrus.WithError(err).Warn("could not keep a schedule")
		r.due(r.now.Add(lookAgain))
	}
}

// carryOn takes up the jobs whose usage limit has been lifted. One that cannot go on is left to the person.
func (r *round) carryOn(listing supervisor.Listing) {
	for _, summary := range listing.Earlier {
		if !summary.Wants.CarriesOn || !r.due(time.UnixMilli(summary.Wants.Resets).Add(resetMargin)) {
			continue
		}
		err := r.config.Jobs.With(summary.ID, func(j *job.Job) error {
			if err := j.Refresh(); err != nil || !j.View().Wants.CarriesOn {
				return err
			}
			err := j.Continue(message.Message{Text: r.wording.Resume(), Unattended: true})
			if err != nil {
				return errors.Join(err, j.CarryOn(false))
			}
			return r.follow(j.View())
		})()
		logrus.WithError(err).WithField("job", summary.ID).Info("carried on after a usage limit")
	}
}

// giveWay ends each unattended job that waits for an answer while other work waits for it, or for too long.
func (r *round) giveWay(listing supervisor.Listing) {
	asking := map[string]time.Time{}
	for _, live := range listing.Live {
		if !live.Unattended || live.Phase() != tracker.PhaseAsking {
			continue
		}
		since := cmp.Or(r.asking[live.Asks[0].ID], r.now)
		asking[live.Asks[0].ID] = since
		wanted := slices.ContainsFunc(listing.Live, func(other *job.View) bool {
			return other.Phase() == tracker.PhaseQueued && other.Folders().Shares(live.Folders())
		})
		if wanted || r.due(since.Add(answerTimeout)) {
			if j := r.config.Jobs.Loaded(live.ID); j != nil {
				j.GiveWay()
				j.Release()
			}
		}
	}
	r.asking = asking
}
