package setup

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tickmark/agent"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// put writes a runnable file below root and returns its path.
func put(t *testing.T, root, name, content string) string {
	t.Helper()
	path := filepath.Join(root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

func needUnix(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("it needs a Unix shell or Unix paths")
	}
}

// standIn returns a shell script to run in Claude Code's place, and an environment for it.
func standIn(t *testing.T, script string) (agent.Program, []string) {
	t.Helper()
	needUnix(t)
	home := t.TempDir()
	return agent.Program{Path: "/bin/sh", Args: []string{put(t, home, "claude", script)}}, []string{"HOME=" + home, "PATH=/usr/bin:/bin"}
}

func wantFailure(t *testing.T, err error, reason Reason, words string) {
	t.Helper()
	if failure, ok := errors.AsType[*Error](err); !ok || failure.Reason != reason || !strings.Contains(failure.LastWords, words) {
		t.Errorf("got %v, want %v: %s", err, reason, words)
	}
}
