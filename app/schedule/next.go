package schedule

import (
	"fmt"
	"time"

	"github.com/netresearch/go-cron"

	"tickmark/tracker/history"
)

// Next returns when a saved job's schedule comes round, which may be in the past. It is zero if it has none, or is paused.
func Next(saved history.Saved) time.Time {
	if saved.Record.Paused != history.NotPaused {
		return time.Time{}
	}
	return After(saved.When, time.UnixMilli(max(saved.Record.Since, saved.Record.RunAt)))
}

// After returns the first time of a schedule after another time, in that one's zone.
func After(when history.When, since time.Time) (next time.Time) {
	days := map[history.Every][]string{
		history.Daily: {"* * *"}, history.Weekdays: {"* * 1-5"}, history.Weekly: {fmt.Sprintf("* * %d", when.Weekday)},
		history.Monthly: {fmt.Sprintf("%d * *", when.Day)},
	}[when.Every]
	// A month that lacks the day has its run on its last.
	if when.Every == history.Monthly && when.Day == 31 {
		days = append(days, "L * *")
	} else if when.Every == history.Monthly && when.Day > 28 {
		days = append(days, "L 2 *")
	}
	parser := cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.DomL)
	for _, day := range days {
		spec, err := parser.Parse(fmt.Sprintf("%d %d %s", when.Minute%60, when.Minute/60, day))
		if err != nil {
			continue
		}
		at := since
		for wall := wallClock(since); !at.After(since) && !wall.IsZero(); at = inZone(wall, since.Location()) {
			wall = spec.Next(wall)
		}
		if next.IsZero() || at.Before(next) {
			next = at
		}
	}
	return next
}

// wallClock returns what a clock shows at a time, as a time in UTC. The days are counted there, since the library
// passes over some of those on which the clocks change.
func wallClock(at time.Time) time.Time {
	_, offset := at.Zone()
	return at.UTC().Add(time.Duration(offset) * time.Second)
}

// inZone is the reverse. A time that the clocks skip comes that much later, and one that comes twice counts once.
func inZone(wall time.Time, zone *time.Location) time.Time {
	at := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, zone)
	return at.Add(max(wall.Sub(wallClock(at)), 0))
}
