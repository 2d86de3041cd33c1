package schedule

import (
	"slices"
	"testing"
	"time"
	_ "time/tzdata"

	"tickmark/tracker/history"
)

func zone(t testing.TB, name string) *time.Location {
	place, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return place
}

func TestSchedulesComeRoundInLocalTime(t *testing.T) {
	monthly := func(day int) history.When { return history.When{Every: history.Monthly, Day: day, Minute: 9 * 60} }
	daily := func(minute int) history.When { return history.When{Every: history.Daily, Minute: minute} }
	for _, c := range []struct {
		when       history.When
		zone, from string
		want       []string
	}{
		{monthly(31), "Europe/London", "2027-01-31 09:00", []string{"02-28 09:00 GMT", "03-31 09:00 BST", "04-30 09:00 BST"}},
		{monthly(30), "Europe/Madrid", "2028-01-30 09:00", []string{"02-29 09:00 CET", "03-30 09:00 CEST"}},
		{monthly(29), "Asia/Tokyo", "2028-01-29 09:00", []string{"02-29 09:00 JST", "03-29 09:00 JST"}},
		{daily(150), "America/New_York", "2027-03-13 02:30", []string{"03-14 03:30 EDT", "03-15 02:30 EDT"}},
		{daily(90), "America/New_York", "2027-11-06 01:30", []string{"11-07 01:30 EDT", "11-08 01:30 EST"}},
		{history.When{Every: history.Weekdays}, "UTC", "2027-01-07 12:00", []string{"01-08 00:00 UTC", "01-11 00:00 UTC"}},
		{history.When{Every: history.Weekly, Weekday: time.Sunday, Minute: 600}, "UTC", "2027-01-03 10:00", []string{"01-10 10:00 UTC"}},
	} {
		at, _ := time.ParseInLocation("2006-01-02 15:04", c.from, zone(t, c.zone))
		var got []string
		for range c.want {
			at = After(c.when, at)
			got = append(got, at.Format("01-02 15:04 MST"))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v in %s: got %q, want %q", c.when, c.zone, got, c.want)
		}
	}
}

func TestADailyScheduleRunsOnceOnEachDayOfAYear(t *testing.T) {
	for _, name := range []string{"Europe/London", "America/Santiago", "America/Havana", "Australia/Lord_Howe", "Africa/Cairo", "Asia/Kathmandu"} {
		for minute := 0; minute < 24*60; minute += 30 {
			at := time.Date(2026, 12, 31, 23, 59, 0, 0, zone(t, name))
			for day := 1; day <= 365; day++ {
				if at = After(history.When{Every: history.Daily, Minute: minute}, at); at.YearDay() != day {
					t.Errorf("in %s at minute %d, the run of day %d is on %s", name, minute, day, at)
					break
				}
			}
		}
	}
}
