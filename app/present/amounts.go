package present

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tickmark/widgets/words"
)

// Line joins the parts that are not empty into one line of small print.
func Line(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// Duration returns a length of time, as exactly as a person would say it.
func Duration(d time.Duration) string {
	switch minutes := int(d.Minutes()); {
	case minutes < 1:
		return words.T("%d s", max(int(d.Seconds()), 1))
	case minutes < 60:
		return words.T("%d min", minutes)
	case minutes%60 == 0:
		return words.T("%d h", minutes/60)
	default:
		return words.T("%d h %d min", minutes/60, minutes%60)
	}
}

// Took is Duration, but says nothing of work that no time was counted for.
func Took(d time.Duration) string {
	if d <= 0 {
		return ""
	}
	return Duration(d)
}

// Clock returns the time of day, or nothing if it is not known.
func Clock(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.Local().Format("15:04")
}

// moment gives a time of day, and its day unless that is today.
func moment(at, now time.Time) string {
	if Day(at, now) == Day(now, now) {
		return Clock(at)
	}
	return words.T("%[1]s %[2]s", Clock(at), Day(at, now))
}

// Day names a day as seen from now.
func Day(at, now time.Time) string {
	at, now = at.Local(), now.Local()
	on := func(offset int) bool {
		return at.Year() == now.AddDate(0, 0, offset).Year() && at.YearDay() == now.AddDate(0, 0, offset).YearDay()
	}
	switch {
	case on(0):
		return words.T("today")
	case on(-1):
		return words.T("yesterday")
	case on(1):
		return words.T("tomorrow")
	}
	if now.Sub(at) < 300*24*time.Hour {
		return words.T("%[1]d %[2]s", at.Day(), month(at))
	}
	return Date(at)
}

// Date names a day so that it cannot be misread.
func Date(at time.Time) string { return words.T("%[1]d %[2]s %[3]d", at.Day(), month(at), at.Year()) }

func month(at time.Time) string {
	return strings.Fields(words.T("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"))[at.Month()-1]
}

// Size returns a number of bytes, in the decimal units that file managers use.
func Size(bytes int64) string {
	switch size := float64(bytes); {
	case size < 1e3:
		return words.N("%d byte", "%d bytes", int(bytes))
	case size < 1e6:
		return fmt.Sprintf("%.0f KB", size/1e3)
	case size < 1e9:
		return fmt.Sprintf("%.1f MB", size/1e6)
	default:
		return fmt.Sprintf("%.1f GB", size/1e9)
	}
}

// Files counts files.
func Files(count int) string { return words.N("%d file", "%d files", count) }
