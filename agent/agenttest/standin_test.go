package agenttest

import (
	"bufio"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

const initialize = `{"type":"control_request","request_id":"r1","request":{"subtype":"initialize"}}` + "\n"

func TestStandInPerformsItsActs(t *testing.T) {
	path := StandIn(t, Await("go on"), Print("one"), PrintHuge("<", 100_000, ">"), FloodStderr(200_000), Stderr("last words"), Exit(3), Print("never"))
	var stderr strings.Builder
	cmd := exec.Command(path, "-p")
	cmd.Stdin, cmd.Stderr = strings.NewReader(initialize+"go on\n"), &stderr
	out, _ := cmd.Output()

	answer, rest, _ := strings.Cut(string(out), "\n")
	if !strings.Contains(answer, `"request_id":"r1"`) || rest != "one\n<"+strings.Repeat("x", 100_000)+">\n" {
		t.Errorf("output begins %.300q", out)
	}
	if stderr.Len() < 200_000 || !strings.HasSuffix(stderr.String(), "\nlast words\n") || cmd.ProcessState.ExitCode() != 3 {
		t.Errorf("%d bytes of stderr, then %v", stderr.Len(), cmd.ProcessState)
	}
	if got := StandInInput(t, path); got != initialize+"go on\n" {
		t.Errorf("recorded %q", got)
	}
}

func TestFrozenStandInMustBeKilled(t *testing.T) {
	cmd := exec.Command(StandIn(t, SkipInitialize(), Print("ready"), Freeze()))
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	lineHolding(bufio.NewReader(out), "ready")
	_ = cmd.Process.Signal(syscall.SIGTERM)
	defer time.AfterFunc(100*time.Millisecond, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); err == nil || strings.Contains(err.Error(), "terminated") {
		t.Errorf("it ended with %v", err)
	}
}
