package present

import (
	"cmp"
	"strings"
	"time"

	"tickmark/app/schedule"
	"tickmark/tracker/history"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// scheduleLimit is how long a scheduled run may work, unless the person says otherwise.
const scheduleLimit = 30 * time.Minute

// Wording returns what is said in the person's name when nobody is there.
func Wording() schedule.Wording {
	return schedule.Wording{Resume: ResumeText, Title: func(name string, at time.Time) string { return words.T("%[1]s, %[2]s", name, Date(at.Local())) }}
}

func weekday(day time.Weekday) string {
	return strings.Fields(words.T("Sunday Monday Tuesday Wednesday Thursday Friday Saturday"))[(day%7+7)%7]
}

// whenChoices returns the drop-downs of a saved job's schedule.
func whenChoices(saved history.Saved, set func(history.Saved)) []show.Choice {
	when, limit := &saved.When, &saved.Options.Limits.Seconds
	everies := map[history.Every]string{
		history.Never: words.T("Only when I run it"), history.Daily: words.T("Every day"), history.Weekdays: words.T("Every weekday"),
		history.Weekly: words.T("Every week"), history.Monthly: words.T("Every month"),
	}
	all := []show.Choice{choice([]history.Every{history.Never, history.Daily, history.Weekdays, history.Weekly, history.Monthly}, when.Every,
		func(every history.Every) string { return everies[every] }, func(every history.Every) {
			if when.Every == history.Never && every != history.Never {
				*limit = cmp.Or(*limit, int(scheduleLimit.Seconds()))
			}
			when.Every = every
			set(saved)
		})}
	switch when.Every {
	case history.Weekly:
		all = append(all, choice([]time.Weekday{1, 2, 3, 4, 5, 6, 0}, when.Weekday,
			func(day time.Weekday) string { return words.T("on %s", weekday(day)) }, func(day time.Weekday) { when.Weekday = day; set(saved) }))
	case history.Monthly:
		all = append(all, choice(numbers(1, 31, 1), when.Day, dayOfMonth, func(day int) { when.Day = day; set(saved) }))
	}
	if when.Every != history.Never {
		all = append(all, choice(numbers(0, 24*60-1, 30), when.Minute,
			func(minute int) string { return words.T("at %[1]d:%02[2]d", minute/60, minute%60) }, func(minute int) { when.Minute = minute; set(saved) }))
	}
	return append(all, choice([]int{600, 1800, 3600, 3 * 3600, 0}, *limit, timeLimit, func(seconds int) { *limit = seconds; set(saved) }))
}

func numbers(first, last, step int) (all []int) {
	for n := first; n <= last; n += step {
		all = append(all, n)
	}
	return all
}

func dayOfMonth(day int) string {
	if day == 31 {
		return words.T("on the last day")
	}
	return words.T("on day %d", day)
}

func timeLimit(seconds int) string {
	if seconds == 0 {
		return words.T("No time limit")
	}
	return words.T("Up to %s", Duration(time.Duration(seconds)*time.Second))
}

func atSignIn(on bool, set func(bool)) show.Setting {
	return show.Setting{Label: words.T("Open Tickmark when I sign in to this computer"), Toggle: &show.Toggle{On: on, OnChanged: set}}
}

// Paused says why a schedule is paused, if it is.
func Paused(record history.Record) string {
	switch about := Some(record.About, 0); record.Paused {
	case history.PausedFolder:
		return words.T("The schedule is paused, as a folder is not there: %s", about)
	case history.PausedSteering:
		return words.T("The schedule is paused, as what guides Claude has changed. Look at it before you go on: %s", about)
	case history.PausedFailures:
		return words.T("The schedule is paused, as the last %d runs did not finish.", record.Failures)
	}
	return ""
}

// SavedRows words the saved jobs for the sidebar.
func SavedRows(all []history.Saved, now time.Time) (rows []show.JobRow) {
	for _, saved := range all {
		row := show.JobRow{Key: show.ID{Kind: show.KindSaved, Name: saved.ID}, Title: saved.Name, Detail: Name(saved.Folders.Folder)}
		if next := schedule.Next(saved).Local(); saved.Record.Paused != history.NotPaused {
			row.Detail, row.Tone = Line(words.T("Schedule paused"), row.Detail), show.ToneAttention
		} else if !next.IsZero() {
			row.Detail = words.T("Next: %[1]s, %[2]s", Day(next, now), Clock(next))
		}
		rows = append(rows, row)
	}
	return rows
}

// AskAboutPrograms comes before a schedule is saved on a computer that has no fence.
func AskAboutPrograms(folder string, answer func(allowed bool), back func()) show.Sheet {
	return show.Sheet{
		Title: words.T("May its scheduled runs run programs?"),
		Text: paragraphs(noFence(), words.T("Undo covers only %s.", Name(folder)),
			words.T("You may be away when it runs. If you say no, each run waits for you before its first program.")),
		Left:  []show.Action{{Label: words.T("Back"), Do: back}},
		Right: []show.Action{{Label: words.T("Allow programs"), Do: func() { answer(true) }}, {Label: words.T("No, ask each time"), Primary: true, Do: func() { answer(false) }}},
	}
}
