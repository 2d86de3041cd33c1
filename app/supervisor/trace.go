package supervisor

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

const (
	// heartbeat is how often the file of a trace is touched while its flights last.
	heartbeat = time.Second
	// afterlife is how long after the last heartbeat a job's processes may have lived.
	afterlife = 5 * time.Second
)

// trace is a file that exists while a job may have made changes that no look has put on record.
// Should Tickmark die meanwhile, it tells those changes from the person's.
type trace struct {
	// written is set while the file is this run's to remove.
	written bool
	beat    alarm
}

// unseen is what the file of a trace says.
type unseen struct {
	Owner tracker.Key `json:"owner"`
	// Named holds bytes, since a name need not be UTF-8.
	Named [][]byte  `json:"named"`
	Roams bool      `json:"roams"`
	Since time.Time `json:"since"`

	until time.Time
}

func (j *Job) tracePath() string { return filepath.Join(j.sup.config.Data, "unseen", j.ID) }

// leaveTrace writes down what is in flight.
func (j *Job) leaveTrace() {
	left := unseen{Since: j.stretch.flights[0].since}
	for _, f := range j.stretch.flights {
		left.Owner, left.Roams = share(left.Owner, f.owner), left.Roams || f.roams()
		for path, itself := range f.named {
			if itself {
				left.Named = append(left.Named, []byte(path))
			}
		}
	}
	text, err := json.Marshal(left)
	path := j.tracePath()
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, text, 0o600)); err != nil {
		logrus.WithField("job", j.ID).Warn("could not note that a call is in flight")
	}
	j.trace.written = true
	j.trace.beat.set(&j.mail, heartbeat, j.touchTrace)
}

func (j *Job) touchTrace() {
	_ = os.Chtimes(j.tracePath(), time.Time{}, time.Now()) // Without it, later changes count as the person's.
	j.trace.beat.set(&j.mail, heartbeat, j.touchTrace)
}

// keepTrace leaves the file for reconcile to find.
func (j *Job) keepTrace() {
	j.trace.written = false
	j.trace.beat.stop()
}

// clearTrace removes the file once all that was in flight is in the history.
func (j *Job) clearTrace() {
	if j.trace.written && len(j.stretch.flights) == 0 && len(j.record.unstored) == 0 {
		j.keepTrace()
		_ = os.Remove(j.tracePath()) // One that stays only costs a look.
	}
}

// readTrace returns nil if there is no trace.
func (j *Job) readTrace() *unseen {
	info, err := os.Stat(j.tracePath())
	if err != nil {
		return nil
	}
	left := &unseen{until: info.ModTime().Add(afterlife)}
	if text, err := os.ReadFile(j.tracePath()); err != nil || json.Unmarshal(text, left) != nil {
		left.Roams, left.Since = true, info.ModTime()
	}
	left.Owner = cmp.Or(left.Owner, tracker.NoTask)
	return left
}

// author goes by dates, as the changes were not seen in time.
func (u *unseen) author(folder string) func(string) checkpoint.Author {
	named := names{}
	for _, path := range u.Named {
		named.add(string(path))
	}
	return func(name string) checkpoint.Author {
		path := filepath.Join(folder, name)
		if info, err := os.Lstat(path); err == nil && u.cameLater(path, info) {
			return checkpoint.Outside
		}
		switch {
		case named.has(name):
			return checkpoint.Job
		case u.Roams:
			return checkpoint.Uncertain
		}
		return checkpoint.Outside
	}
}

// cameLater reports whether a file may have been put there after the job's processes were gone. One
// that is dragged in keeps its old date, and only that of its folder shows it.
func (u *unseen) cameLater(path string, info fs.FileInfo) bool {
	if info.ModTime().After(u.until) {
		return true
	}
	parent, err := os.Stat(filepath.Dir(path))
	return err == nil && parent.ModTime().After(u.until) && info.ModTime().Before(u.Since.Add(-instant))
}
