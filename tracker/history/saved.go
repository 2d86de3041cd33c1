package history

import (
	"encoding/json/v2"
	"fmt"
	"time"

	"tickmark/tracker"
	"tickmark/tracker/paths"
)

// Saved is a job that is kept to be done again. Its JSON names are part of the history format.
type Saved struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Request string `json:"request"`
	// Attachments lists the paths of its own copies of them.
	Attachments []string        `json:"attachments"`
	Folders     paths.Folders   `json:"folders"`
	Options     tracker.Options `json:"options"`
	When        When            `json:"when"`
	// Programs is the person's leave for scheduled runs to run programs where there is no fence.
	Programs bool   `json:"programs"`
	Record   Record `json:"record"`
}

// When is a schedule, in local time.
type When struct {
	Every Every `json:"every"`
	// Day is that of the month, where 31 is always the last. Minute counts from midnight.
	Weekday time.Weekday `json:"weekday"`
	Day     int          `json:"day"`
	Minute  int          `json:"minute"`
}

// Every is how often a schedule comes round.
type Every string

// The schedules.
const (
	Never    Every = ""
	Daily    Every = "day"
	Weekdays Every = "weekday"
	Weekly   Every = "week"
	Monthly  Every = "month"
)

// Record is how a saved job's runs have gone.
type Record struct {
	// Since is the time up to which nothing is owed, in milliseconds since 1970.
	Since int64 `json:"since"`
	// Run is the job that has been started and whose ending is not yet counted. It began at RunAt, if by the schedule.
	Run   string `json:"run"`
	RunAt int64  `json:"runAt"`
	// Failures counts the last scheduled runs that did not finish.
	Failures int   `json:"failures"`
	Paused   Pause `json:"paused"`
	// About names the files or the folder that the pause is about.
	About []string `json:"about"`
}

// Pause is why a schedule is paused.
type Pause string

// The pauses.
const (
	NotPaused      Pause = ""
	PausedFolder   Pause = "folder"
	PausedFailures Pause = "failures"
	PausedSteering Pause = "steering"
)

// SavedJobs lists the saved jobs.
func (c Choices) SavedJobs() ([]Saved, error) {
	values, err := collect(c.store.reads, whole[[]byte], `SELECT value FROM saved`)
	all := make([]Saved, len(values))
	for i, value := range values {
		if json.Unmarshal(value, &all[i]) != nil {
			return nil, fmt.Errorf("%w: a saved job cannot be read", ErrDamaged)
		}
	}
	return all, err
}

// Save stores a saved job.
func (c Choices) Save(saved Saved) error {
	value, err := json.Marshal(saved, jsonOptions)
	if err != nil {
		return err
	}
	return c.store.exec(`INSERT OR REPLACE INTO saved VALUES (?, ?)`, saved.ID, string(value))
}

// Unsave forgets a saved job. Its runs stay.
func (c Choices) Unsave(id string) error { return c.store.exec(`DELETE FROM saved WHERE id = ?`, id) }
