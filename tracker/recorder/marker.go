package recorder

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
)

// heartbeat is how often a marker is touched while its calls last.
const heartbeat = time.Second

// marker is a file that exists while a job may have made changes that are not on record. Should
// Tickmark die meanwhile, it tells those changes from the person's.
type marker struct {
	path string
	// stop ends the heartbeat. It is set while the file is this run's to remove.
	stop chan struct{}
}

// unseen is what a marker says. It is part of the history format.
type unseen struct {
	Owner tracker.Key `json:"owner"`
	// Named holds bytes, since a name need not be UTF-8.
	Named [][]byte  `json:"named"`
	Roams bool      `json:"roams"`
	Since time.Time `json:"since"`
}

func markerPath(job Job) string { return filepath.Join(job.Data, "unseen", job.ID) }

// updateMarker writes down the active calls, or removes the marker if there are none. The caller has the turn.
func (r *Recorder) updateMarker() {
	var left unseen
	r.mu.Lock()
	for i, call := range r.calls.active {
		if left.Owner, left.Roams = share(left.Owner, call.Owner), left.Roams || call.Writes == nil && !call.serves; i == 0 {
			left.Since = call.since
		}
		for _, path := range call.Writes {
			left.Named = append(left.Named, []byte(path))
		}
	}
	r.mu.Unlock()
	if left.Since.IsZero() && r.marker.stop == nil {
		return
	}
	// After a power cut, the job and each change must be either on record or marked.
	if err := history.Flush(r.job.Data); err != nil {
		logrus.WithError(err).Warn("could not flush the history")
	}
	if !left.Since.IsZero() {
		r.marker.write(left)
	} else {
		r.marker.leave()
		_ = os.Remove(r.marker.path) // One that stays only costs a capture.
	}
}

func (m *marker) write(left unseen) {
	text, err := json.Marshal(left)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(m.path), 0o700), os.WriteFile(m.path, text, 0o600), paths.Flush(m.path)); err != nil {
		logrus.WithError(err).Warn("could not note that a call is active")
	}
	if m.stop != nil {
		return
	}
	stop, path := make(chan struct{}), m.path
	m.stop = stop
	go func() {
		for beats := time.Tick(heartbeat); ; {
			select {
			case <-beats:
				_ = errors.Join(os.Chtimes(path, time.Time{}, time.Now()), paths.Flush(path)) // Without it, later changes count as the person's.
			case <-stop:
				return
			}
		}
	}()
}

// leave ends the heartbeat, and leaves the file as it is.
func (m *marker) leave() {
	if m.stop != nil {
		close(m.stop)
		m.stop = nil
	}
}
