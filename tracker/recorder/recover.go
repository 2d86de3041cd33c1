package recorder

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"time"

	"tickmark/agent"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
)

// exitGrace is how long after the last heartbeat a job's processes may have lived.
const exitGrace = 5 * time.Second

// coarseDate is how far behind the clock a disk's dates can be.
const coarseDate = 2 * time.Second

// Recover records the changes that a job which has ended had no time for, if it left a marker. If it
// fails, the marker stays for another try.
func Recover(ctx context.Context, job Job) error {
	info, err := os.Stat(markerPath(job))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var left unseen
	if text, err := os.ReadFile(markerPath(job)); err != nil || json.Unmarshal(text, &left) != nil {
		left.Roams, left.Since = true, info.ModTime()
	}
	journal, err := job.Journal()
	if err != nil {
		return err
	}
	defer func() { _ = journal.Close() }() // An index that was not written only slows the next save.
	if _, err := journal.Capture(ctx, left.judge(job.Job().Folders(), info.ModTime().Add(exitGrace))); err != nil {
		return err
	}
	var events []agent.Event
	for _, step := range journal.StepsAfter(job.Job().Steps) {
		events = append(events, attribution{owner: left.Owner, since: left.Since}.events(step)...)
	}
	if err := job.Record(events...); err != nil {
		return err
	}
	return os.Remove(markerPath(job))
}

// Forget removes the marker of a job that is being deleted.
func Forget(job Job) { _ = os.Remove(markerPath(job)) } // There is seldom one.

// judge goes by dates, as the changes were not seen in time. The job's processes were gone by until.
func (u unseen) judge(folders paths.Folders, until time.Time) func([]checkpoint.Change) {
	var names []string
	for _, path := range u.Named {
		names = append(names, string(path))
	}
	named := paths.SetOf(names)
	author := func(c checkpoint.Change) checkpoint.Author {
		there := c.After.Type != checkpoint.None && c.Kind != checkpoint.Moved
		// A file that is deleted, moved or dragged in leaves no date but that of its folder.
		undated := (!there || c.After.ModTime.Before(u.Since.Add(-coarseDate))) &&
			(touchedAfter(folders, c.Path, until) || c.From != "" && touchedAfter(folders, c.From, until))
		switch {
		case there && (c.After.ModTime.After(until) || undated), !u.Roams && !edited(named, c.Path):
			return checkpoint.Outside
		case undated:
			return checkpoint.Late
		case u.Roams:
			return checkpoint.Uncertain
		}
		return checkpoint.Job
	}
	return func(changes []checkpoint.Change) {
		for i, change := range changes {
			changes[i].Author = author(change)
		}
	}
}

// touchedAfter reports whether names have come or gone after some time in the nearest folder above a path.
func touchedAfter(folders paths.Folders, path string, until time.Time) bool {
	for {
		path = paths.Parent(path)
		if info, err := os.Lstat(folders.Abs(path)); err == nil || path == "" {
			return err != nil || info.ModTime().After(until)
		}
	}
}
