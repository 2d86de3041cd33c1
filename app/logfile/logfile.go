// Package logfile keeps the app's log and the report of a crash, in a folder
// that only this user can read. Callers keep prompts and file contents out of
// the log, since people paste it into reports. Of an error it keeps only the cause.
package logfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sirupsen/logrus"
	"gopkg.in/natefinch/lumberjack.v2"
)

const (
	logName      = "tickmark"
	maxMegabytes = 2
	maxBackups   = 3
)

// Log is the open log.
type Log struct {
	// Path is the file that is being written.
	Path string
	// Crash is the path of the last run's crash report, or empty if that run
	// did not crash. A run that was killed, as at a shutdown, leaves none.
	Crash string

	file *lumberjack.Logger
}

// Open sends logrus's standard logger to a rotating file in dir and has the
// runtime report a crash there. Only the one running instance may open it.
func Open(dir string) (*Log, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("open the log: %w", err)
	}
	path := filepath.Join(dir, logName+".log")
	file := &lumberjack.Logger{Filename: path, MaxSize: maxMegabytes, MaxBackups: maxBackups}
	// The file opens on its first write, and a failure should show now.
	if _, err := file.Write(nil); err != nil {
		return nil, fmt.Errorf("open the log: %w", err)
	}
	crash, err := watchForCrash(dir)
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("open the crash report: %w", err)
	}
	logrus.SetOutput(file)
	logrus.SetFormatter(causeOnly{&logrus.TextFormatter{DisableColors: true, TimestampFormat: "2006-01-02T15:04:05.000Z07:00"}})
	if crash != "" {
		logrus.WithField("report", filepath.Base(crash)).Error("The last run crashed")
	}
	return &Log{Path: path, Crash: crash, file: file}, nil
}

// Close sends the log back to standard error. A crash is still reported after
// it, because a deferred Close runs before the runtime prints a panic.
func (l *Log) Close() error {
	logrus.SetOutput(os.Stderr)
	return l.file.Close()
}

// Tail returns up to the last n lines, oldest first, across rotations. It passes
// over a file that it cannot read.
func (l *Log) Tail(n int) []string {
	dir := filepath.Dir(l.Path)
	// Backups are named tickmark-TIME.log, so the names sort by age with the current one last.
	entries, _ := os.ReadDir(dir)
	var lines []string
	for _, entry := range slices.Backward(entries) {
		if len(lines) >= n || !strings.HasPrefix(entry.Name(), logName) || filepath.Ext(entry.Name()) != ".log" {
			continue
		}
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		lines = append(strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' }), lines...)
	}
	return lines[max(0, len(lines)-n):]
}
