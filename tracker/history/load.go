package history

import "tickmark/tracker"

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
	t := tracker.New()
	if err := s.Replay(id, t.Apply); err != nil {
		return nil, err
	}
	if job := t.Peek(); job.Running() && !alive && !s.Locked(id) {
		for _, record := range tracker.Abandoned(job) {
			t.Apply(record)
		}
	}
	return t.View(), nil
}
