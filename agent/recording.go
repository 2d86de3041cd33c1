package agent

import (
	"bufio"
	"errors"
	"io"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotRecording says that a file holds nothing of Claude Code's.
var ErrNotRecording = errors.New("the file holds no job")

// ReadRecording reports the events of a recorded stream or of one of Claude Code's own transcripts,
// each with the latest time that the file has given, which may be none.
func ReadRecording(r io.Reader, each func(time.Time, Event)) error {
	d := newDecoder(nil)
	d.recorded = true
	d.emit = func(event Event) {
		switch e := event.(type) {
		case unanswerable, taskCallMade, taskCallOver, setUp, SettingsChanged:
		case listedRules:
			each(d.at, e.OwnRules)
		case Hook:
			if e.Point == BeforeCall && e.Call.Tool != ToolTasks {
				each(d.at, Began{Call: e.Call.ID})
			}
		default:
			each(d.at, event)
		}
	}
	lines := newLineReader(transform.NewReader(bufio.NewReaderSize(r, 64<<10), unicode.BOMOverride(transform.Nop)))
	for {
		text, err := lines.next()
		d.decode(text)
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return err
		case !d.known:
			return ErrNotRecording
		default:
			return nil
		}
	}
}
