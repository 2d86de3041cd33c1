package logfile

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/sirupsen/logrus"
)

const crashVariable = "TICKMARK_TEST_CRASH_IN"

func TestMain(m *testing.M) {
	if dir := os.Getenv(crashVariable); dir != "" {
		log, _ := Open(dir)
		defer log.Close()
		panic("the oven is on fire")
	}
	m.Run()
}

// during runs use with the log open, and leaves no file open afterwards.
func during(t *testing.T, dir string, use func(*Log)) {
	t.Helper()
	log, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	defer func() { _ = debug.SetCrashOutput(nil, debug.CrashOptions{}) }()
	use(log)
}

func TestOnlyTheStartAfterACrashHearsOfIt(t *testing.T) {
	dir := t.TempDir()
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), crashVariable+"="+dir)
	if cmd.Run() == nil {
		t.Fatal("the child did not crash")
	}
	during(t, dir, func(log *Log) {
		if report, _ := os.ReadFile(log.Crash); !strings.Contains(string(report), "the oven is on fire") {
			t.Errorf("the report at %q holds %q", log.Crash, report)
		}
	})
	during(t, dir, func(log *Log) {
		if log.Crash != "" {
			t.Error("a clean run was taken for a crash")
		}
	})
}

func TestTailReachesAcrossARotationAndFilesStayPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "logs [1]")
	during(t, dir, func(log *Log) {
		if lines := log.Tail(5); len(lines) != 0 {
			t.Errorf("a new log holds %q", lines)
		}
		for i := range 30 {
			logrus.WithField("n", i).Info("two\nlines", strings.Repeat("x", 100_000))
		}
		lines := log.Tail(15)
		if len(lines) != 15 {
			t.Fatalf("got %d lines", len(lines))
		}
		for i, line := range lines {
			if !strings.HasSuffix(line, fmt.Sprint("n=", 15+i)) {
				t.Errorf("line %d is out of place", i)
			}
		}
	})
	entries, _ := os.ReadDir(dir)
	if len(entries) != 3 {
		t.Errorf("want the log, one backup and the crash file, got %v", entries)
	}
	for _, entry := range entries {
		if info, _ := entry.Info(); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", entry.Name(), info.Mode())
		}
	}
}

func TestAFolderThatCannotBeMadeIsAnError(t *testing.T) {
	if _, err := Open(filepath.Join(os.Args[0], "logs")); err == nil {
		t.Error("a log was opened inside a file")
	}
}
