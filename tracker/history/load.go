package history

import (
	"runtime"

	"tickmark/tracker"
)

// Load returns a job as it stands. One that is on record as running, though the Tickmark that ran it
// is gone, comes back as stopped. Nothing is written.
func (s *Store) Load(id string) (*tracker.Job, error) {
	summary, err := s.Job(id)
	if err != nil {
		return nil, err
	}
	id = summary.ID
	// The lock is looked at on both sides of the reading, since the job may start or end meanwhile.
	alive := s.Locked(id)
	t, _, err := s.Rebuild(id)
	if err != nil {
		return nil, err
	}
	if t.Peek().Running() && !alive && !s.Locked(id) {
		t.Abandon()
	}
	return t.View(), nil
}

// Replay calls each with every record of a job, in order.
func (s *Store) Replay(id string, each func(tracker.Record)) error { return s.replay(id, true, each) }

// Rebuild returns the tracker that a job's records lead to, and how many there are. It is quicker
// than Replay, since it passes over what calls printed, which a tracker does not keep.
func (s *Store) Rebuild(id string) (t *tracker.Tracker, count int, err error) {
	t = tracker.New()
	err = s.replay(id, false, func(record tracker.Record) {
		t.Apply(record)
		count++
	})
	return t, count, err
}

// replay decodes rows on all cores.
func (s *Store) replay(id string, outputs bool, each func(tracker.Record)) error {
	type decoded struct {
		first   int
		records []tracker.Record
		err     error
	}
	ahead := make(chan chan decoded, runtime.GOMAXPROCS(0))
	var readErr error
	go func() {
		defer close(ahead)
		readErr = s.eachChunk(id, "", func(c chunk) {
			result := make(chan decoded, 1)
			ahead <- result
			go func() {
				records, err := c.records(outputs)
				result <- decoded{c.first, records, err}
			}()
		})
	}()
	var err error
	count := 0
	for result := range ahead {
		switch row := <-result; {
		case err != nil:
		case row.err != nil:
			err = row.err
		case row.first != count:
			err = errMissing
		default:
			for _, record := range row.records {
				each(record)
			}
			count += len(row.records)
		}
	}
	if readErr != nil {
		return readErr
	}
	return err
}
