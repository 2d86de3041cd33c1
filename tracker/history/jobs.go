package history

import (
	"database/sql"
	"os"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
)

// Summary is what a list shows of a job, kept beside its events so that none need be read.
type Summary struct {
	ID, Title, Folder string
	// Updated is in milliseconds since 1970.
	Updated int64
	Outcome tracker.Outcome
	// Done counts the tasks that are not open.
	Done, Total  int
	PartlyUndone bool
	Wants        tracker.Wants
}

// Summarise returns the summary of a job.
func Summarise(id, title string, job *tracker.Job) Summary {
	return Summary{
		ID: id, Title: title, Folder: job.Folder, Updated: job.Alive.UnixMilli(),
		Outcome: job.Outcome, Done: job.Counts.Total - job.Counts.Open(), Total: job.Counts.Total, PartlyUndone: job.PartlyUndone(), Wants: job.Wants,
	}
}

// Time returns when the job was last at work.
func (s Summary) Time() time.Time { return time.UnixMilli(s.Updated) }

func (s *Store) summaries(clause string, args ...any) ([]Summary, error) {
	return collect(s.reads, func(j *Summary) []any {
		return []any{
			&j.ID, &j.Title, &j.Folder, &j.Updated, (*string)(&j.Outcome), &j.Done, &j.Total, &j.PartlyUndone,
			(*string)(&j.Wants.What), &j.Wants.Resets, &j.Wants.CarriesOn,
		}
	}, `SELECT id, title, folder, updated, outcome, done, total, partly_undone, wants, resets, carries_on FROM jobs `+clause, args...)
}

// Jobs lists every job, the latest first.
func (s *Store) Jobs() ([]Summary, error) {
	return s.summaries(`ORDER BY updated DESC, number DESC`)
}

// Unsettled lists the jobs that are on record as running.
func (s *Store) Unsettled() ([]Summary, error) {
	return s.summaries(`WHERE outcome = ?`, tracker.Running)
}

// Job returns one job's summary. The id "last" stands for the job that was started last.
func (s *Store) Job(id string) (Summary, error) {
	found, err := s.summaries(`WHERE id = ?1 OR ?1 = 'last' ORDER BY number DESC LIMIT 1`, id)
	if err != nil {
		return Summary{}, err
	}
	if len(found) == 0 {
		return Summary{}, ErrNoJob
	}
	return found[0], nil
}

// Delete forgets a job, and leaves none of its words in the files.
func (s *Store) Delete(id string) error {
	_ = os.Remove(s.lockFile(id))
	err := s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			DELETE FROM search WHERE rowid = (SELECT number FROM jobs WHERE id = ?1);
			DELETE FROM drafts WHERE job = ?1;
			DELETE FROM jobs WHERE id = ?1`, id)
		return err
	})
	if err == nil {
		// The index only marks its rows as deleted, and the log holds earlier states. A full disk must not fail the rest.
		if err := s.exec(`INSERT INTO search (search) VALUES ('optimize'); PRAGMA wal_checkpoint(TRUNCATE)`); err != nil {
			logrus.WithError(err).Warn("could not wipe a deleted job's words")
		}
	}
	return err
}
