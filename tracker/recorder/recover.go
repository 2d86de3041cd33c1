package recorder

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"tickmark/agent"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
)

// afterlife is how long after the last heartbeat a job's processes may have lived.
const afterlife = 5 * time.Second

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
	if _, err := journal.Capture(ctx, left.author(job.Job().Folder, info.ModTime().Add(afterlife))); err != nil {
		return err
	}
	var events []agent.Event
	for _, step := range journal.StepsAfter(job.Job().Steps) {
		events = append(events, attribution{restOwner: left.Owner}.events(step)...)
	}
	if err := job.Record(events...); err != nil {
		return err
	}
	return os.Remove(markerPath(job))
}

// Forget removes the marker of a job that is being deleted.
func Forget(job Job) { _ = os.Remove(markerPath(job)) } // There is seldom one.

// author goes by dates, as the changes were not seen in time. The job's processes were gone by until.
func (u unseen) author(folder string, until time.Time) func(string) checkpoint.Author {
	var names []string
	for _, path := range u.Named {
		names = append(names, string(path))
	}
	named := paths.SetOf(names)
	return func(name string) checkpoint.Author {
		switch {
		case u.cameLater(filepath.Join(folder, name), until):
			return checkpoint.Outside
		case named.Has(name):
			return checkpoint.Job
		case u.Roams:
			return checkpoint.Uncertain
		}
		return checkpoint.Outside
	}
}

// cameLater reports whether a file may have been put there after the job's processes were gone. One
// that is dragged in keeps its old date, and only that of its folder shows it.
func (u unseen) cameLater(path string, until time.Time) bool {
	info, err := os.Lstat(path)
	if err != nil || info.ModTime().After(until) {
		return err == nil
	}
	parent, err := os.Stat(filepath.Dir(path))
	return err == nil && parent.ModTime().After(until) && info.ModTime().Before(u.Since.Add(-instant))
}
