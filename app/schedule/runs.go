package schedule

import (
	"errors"
	"slices"

	"github.com/sirupsen/logrus"

	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
)

// mostFailures is how many scheduled runs in a row may fail before the schedule is paused.
const mostFailures = 3

// Run starts a saved job now, in its own folder unless another is given. The caller must release the job.
func (s *Saved) Run(id, folder string) (*job.Job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.countEnding(s.Find(id)); err != nil {
		return nil, err
	}
	switch saved := s.Find(id); {
	case saved.ID == "":
		return nil, history.ErrNoJob
	case folder != "":
		d := s.describe(saved)
		d.Folder = folder
		return s.config.Jobs.Start(d)
	case saved.Record.Run != "":
		return nil, job.ErrRunning
	default:
		return s.start(saved, s.describe(saved))
	}
}

func (s *Saved) describe(saved history.Saved) job.Description {
	return job.Description{
		ID: supervisor.NewID(), Title: s.wording.Title(saved.Name, s.Now()), Folder: saved.Folders.Folder, More: saved.Folders.More,
		Options: saved.Options, Message: requestOf(saved), Repeats: tracker.Repeated{Saved: saved.ID},
	}
}

// start notes the run before it exists, so that a crash in between neither loses nor doubles it.
func (s *Saved) start(saved history.Saved, d job.Description) (*job.Job, error) {
	saved.Record.Run = d.ID
	if err := s.store(saved); err != nil {
		return nil, err
	}
	return s.config.Jobs.Start(d)
}

// follow has the next ending of a run that goes on counted too.
func (s *Saved) follow(run *job.View) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	saved := s.Find(run.Saved)
	if saved.ID == "" || saved.Record.Run != "" {
		return nil
	}
	saved.Record.Run = run.ID
	return s.store(saved)
}

// startDue starts the run that a schedule calls for. However many it has missed, that is one.
func (s *Saved) startDue(saved history.Saved) error {
	d, running := s.describe(saved), saved
	d.Message.Unattended, d.Repeats.Programs, running.Record.RunAt = true, saved.Programs, s.Now().UnixMilli()
	j, err := s.start(running, d)
	if err == nil {
		j.Release()
		return nil
	} else if errors.Is(err, job.ErrClosed) {
		return err
	}
	logrus.WithError(err).Warn("could not start a scheduled run")
	record := &saved.Record
	record.Since = running.Record.RunAt
	if untrusted, ok := errors.AsType[*setup.TrustError](err); ok {
		record.Paused, record.About = history.PausedSteering, untrusted.Settings.Files
	} else if !pauseIfFolderMissing(&saved) {
		countFailure(record)
	}
	return s.store(saved)
}

// pauseIfFolderMissing pauses a schedule if one of its folders cannot be read.
func pauseIfFolderMissing(saved *history.Saved) bool {
	missing := slices.DeleteFunc(saved.Folders.All(), func(folder string) bool { return paths.Check(folder) == nil })
	if len(missing) > 0 {
		saved.Record.Paused, saved.Record.About = history.PausedFolder, missing
	}
	return len(missing) > 0
}

func countFailure(record *history.Record) {
	if record.Failures++; record.Failures >= mostFailures {
		record.Paused = history.PausedFailures
	}
}

// countEnding counts the ending of a saved job's run, if it has one that has ended.
func (s *Saved) countEnding(saved history.Saved) error {
	record := &saved.Record
	if record.Run == "" || s.config.Jobs.Jobs().Find(record.Run).Outcome == tracker.Running {
		return nil
	}
	_, run, err := s.config.Jobs.Stored(record.Run)
	scheduled := record.RunAt != 0
	switch {
	case errors.Is(err, history.ErrNoJob):
		record.RunAt = 0
	case err != nil:
		countFailure(record)
	case run.Running():
		return nil
	case run.Steering() != nil && saved.When.Every != history.Never:
		record.Paused, record.About = history.PausedSteering, run.Steering()
	case run.Outcome == tracker.Done:
		record.Failures = 0
	case !scheduled, run.Ending.Cause == tracker.ByStop, run.Ending.Cause == tracker.ByClosing, pauseIfFolderMissing(&saved):
	default:
		countFailure(record)
	}
	record.Since, record.Run, record.RunAt = max(record.Since, record.RunAt), "", 0
	return s.store(saved)
}
