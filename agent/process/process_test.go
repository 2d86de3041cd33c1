package process

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestAllOutputArrivesWithTheExitCode(t *testing.T) {
	var stderr bytes.Buffer
	spec := actor("complain", "echo", "fail")
	spec.Stderr = &stderr
	p, out := start(t, spec)
	sent := strings.Repeat("0123456789", 300_000)
	var others sync.WaitGroup
	others.Go(func() {
		_, _ = io.WriteString(p.Stdin, sent)
		_ = p.Stdin.Close()
	})
	for range 3 {
		others.Go(func() {
			if code := p.Wait(); code != 3 {
				t.Errorf("exit code %d", code)
			}
		})
	}
	got, err := io.ReadAll(out)
	others.Wait()
	if err != nil || string(got) != sent || stderr.Len() != 1<<20 {
		t.Errorf("got %d bytes and %d of complaints, %v", len(got), stderr.Len(), err)
	}
}

func TestArgumentsEnvironmentAndFolderArriveAsGiven(t *testing.T) {
	t.Setenv("NOT_FOR_THE_CHILD", "1")
	args := []string{"", "a b", `"q" \`, "one\ntwo", "%PATH% & $(x)", "コピー"}
	spec := actor(append([]string{"describe"}, args...)...)
	spec.Env = append(spec.Env, "NAME=old", "NAME=Café")
	spec.Dir = filepath.Join(t.TempDir(), "Café 2026 (コピー)")
	if err := os.Mkdir(spec.Dir, 0o700); err != nil {
		t.Fatal(err)
	}
	out, _, err := Output(t.Context(), spec)
	var got Spec
	if err := errors.Join(err, json.Unmarshal(out, &got)); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got.Args, args) || filepath.Base(got.Dir) != filepath.Base(spec.Dir) ||
		!slices.Contains(got.Env, "NAME=Café") || slices.Contains(got.Env, "NOT_FOR_THE_CHILD=1") {
		t.Errorf("got %+v", got)
	}
}

func TestAChildHasNoConsoleWindow(t *testing.T) {
	if out, _, err := Output(t.Context(), actor("console")); string(out) != "false" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestStartNamesWhatIsWrong(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "nowhere.exe")
	if _, err := Start(Spec{Path: missing}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing program: %v", err)
	}
	if _, err := Start(Spec{Path: self(), Dir: missing}); err == nil || !strings.Contains(err.Error(), missing) {
		t.Errorf("missing folder: %v", err)
	}
	if _, err := Start(Spec{Path: "claude"}); err == nil || !strings.Contains(err.Error(), "not absolute") {
		t.Errorf("relative path: %v", err)
	}
}

func TestWaitAndEOFDoNotWaitForAGrandchild(t *testing.T) {
	for _, readFirst := range []bool{true, false} {
		p, out := start(t, actor("idle,", "ready"))
		if !readFirst {
			p.Wait()
		}
		pids := readPids(t, out, 2)
		if rest, err := io.ReadAll(out); len(rest) > 0 || err != nil || p.Wait() != 0 {
			t.Errorf("got %q, %v, code %d", rest, err, p.Wait())
		}
		wantAlive(t, true, pids[0])
		p.Kill()
		wantAlive(t, false, pids...)
	}
}

func TestOutputEndsThoughAGrandchildWritesOn(t *testing.T) {
	p, out := start(t, actor("babble,", "echo"))
	if _, err := io.CopyN(io.Discard, out, 200_000); err != nil {
		t.Fatal(err)
	}
	_ = p.Stdin.Close()
	if _, err := io.Copy(io.Discard, out); err != nil {
		t.Error(err)
	}
}

func TestKillEndsOneFamilyOfEight(t *testing.T) {
	var children []*Process
	var families [][]int
	for range 8 {
		p, out := start(t, actor("stubborn,ready,idle", "idle"))
		children, families = append(children, p), append(families, append(readPids(t, out, 2), p.child.pid))
	}
	children[3].Kill()
	for i, pids := range families {
		wantAlive(t, i != 3, pids...)
	}
	var all sync.WaitGroup
	for _, p := range children {
		all.Go(p.Kill)
		all.Go(p.Kill)
	}
	all.Wait()
	wantAlive(t, false, slices.Concat(families...)...)
}

func TestKillFreesABlockedWriter(t *testing.T) {
	p, _ := start(t, actor("idle"))
	go p.Kill()
	if _, err := p.Stdin.Write(make([]byte, 8<<20)); err == nil {
		t.Error("the write succeeded with nobody reading")
	}
}

func TestAloneSparesWhatTheChildOpened(t *testing.T) {
	spec := actor("idle,", "idle")
	spec.Alone = true
	p, out := start(t, spec)
	pid := readPids(t, out, 1)[0]
	browser, err := os.FindProcess(pid)
	if err != nil {
		t.Fatal(err)
	}
	p.Kill()
	wantAlive(t, false, p.child.pid)
	wantAlive(t, true, pid)
	_ = browser.Kill()
	awaitDeath(t, pid)
}

func TestOutputIsBounded(t *testing.T) {
	if _, _, err := Output(t.Context(), actor("babble")); !errors.Is(err, ErrTooMuchOutput) {
		t.Errorf("endless output: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	spec := actor("ready", "complain", "idle")
	spec.Stderr = onWrite(cancel)
	if out, _, err := Output(ctx, spec); !errors.Is(err, context.Canceled) || len(out) == 0 {
		t.Errorf("cancelled: %q, %v", out, err)
	}
}

type onWrite func()

func (f onWrite) Write(b []byte) (int, error) {
	f()
	return len(b), nil
}

func TestEightFamiliesDieWithTheirHost(t *testing.T) {
	bystander, _ := start(t, actor("idle"))
	cmd, _, out := startHost(t, self(), slices.Repeat([]Spec{actor("stubborn,ready,idle", "idle")}, 8)...)
	pids := readPids(t, out, 8*3)
	wantAlive(t, true, pids...)
	_ = cmd.Process.Kill()
	awaitDeath(t, pids...)
	wantAlive(t, true, bystander.child.pid)
}
