// Package replay shows jobs that are not the person's own: the sample, and those that a file holds.
package replay

import (
	"os"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

// ReadRecording returns the job that a recorded stream or one of Claude Code's transcripts holds.
// A brief one has no conversation.
func ReadRecording(path string, brief bool) (*tracker.Job, error) {
	t := tracker.NewForRecording(brief)
	if err := replayFile(path, t.Apply); err != nil {
		return nil, err
	}
	t.Apply(tracker.Record{At: t.Peek().Updated, Event: tracker.Settled{}})
	return t.View(), nil
}

// RecordedOutput returns what a call in a recording gave back.
func RecordedOutput(path, call string) (string, error) {
	return tracker.OutputOf(call, func(each func(tracker.Record)) error { return replayFile(path, each) })
}

func replayFile(path string, each func(tracker.Record)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return agent.ReadRecording(file, func(at time.Time, event agent.Event) { each(tracker.Record{At: at, Event: event}) })
}
