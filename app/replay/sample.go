package replay

import (
	"archive/zip"
	"bytes"
	"context"
	_ "embed"
	"io"
	"time"

	"tickmark/tracker"
	"tickmark/tracker/history"
)

// sample holds the events of a job that `make sample` recorded, with the real Claude Code and a
// scripted model.
//
//go:embed sample.events
var sample []byte

// sampleFiles is an archive of each version that the sample changed, named by its content.
//
//go:embed sample.zip
var sampleFiles []byte

// PlaySample shows the sample job as if it happened now, a view at a time, until it ends or ctx does.
// It goes at speed times its recorded pace. It ends with the undo of a task, which waits until that is wanted.
func PlaySample(ctx context.Context, speed float64, undoWanted <-chan struct{}, show func(*tracker.Job)) error {
	records, err := history.Decode(sample)
	if err != nil {
		return err
	}
	t := tracker.New()
	for i, record := range records {
		if _, undoing := record.Event.(tracker.GoingBack); undoing {
			show(t.View())
			select {
			case <-undoWanted:
			case <-ctx.Done():
				return nil
			}
		} else if gap := record.At.Sub(records[max(i-1, 0)].At); gap > 0 {
			show(t.View())
			select {
			case <-time.After(time.Duration(float64(gap) / speed)):
			case <-ctx.Done():
				return nil
			}
		}
		t.Apply(tracker.Record{At: time.Now(), Event: record.Event})
	}
	show(t.View())
	return nil
}

// SampleOutput returns what a call in the sample gave back.
func SampleOutput(call string) (string, error) {
	return tracker.OutputOf(call, func(each func(tracker.Record)) error {
		records, err := history.Decode(sample)
		for _, record := range records {
			each(record)
		}
		return err
	})
}

// OpenSample reads a version of one of the sample's files.
func OpenSample(v *tracker.Version) (io.ReadCloser, error) {
	archive, err := zip.NewReader(bytes.NewReader(sampleFiles), int64(len(sampleFiles)))
	if err != nil {
		return nil, err
	}
	return archive.Open(v.Content)
}
