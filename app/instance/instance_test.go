package instance

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

const holdVariable = "TICKMARK_TEST_HOLD"

func TestMain(m *testing.M) {
	if dir := os.Getenv(holdVariable); dir != "" {
		in, err := Claim(dir, Launch{})
		fmt.Println(err)
		_, _ = io.Copy(io.Discard, os.Stdin)
		_ = in.Close()
		return
	}
	goleak.VerifyTestMain(m)
}

func first(t *testing.T, dir string) *Instance {
	t.Helper()
	in, err := Claim(dir, Launch{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = in.Close() })
	return in
}

func wantHandOver(t *testing.T, in *Instance, dir string) {
	t.Helper()
	launch := Launch{Claude: "/opt/claude", Prompt: "二行\n" + strings.Repeat("x", 1<<20), Folder: "/caf\xe9"}
	received := make(chan Launch, 1)
	go func() { received <- <-in.Launches() }()
	if _, err := Claim(dir, launch); !errors.Is(err, ErrHandedOver) {
		t.Fatal(err)
	}
	if <-received != launch {
		t.Error("the launch changed on the way")
	}
}

func TestAKilledAppIsReplacedAndHandOversGoOn(t *testing.T) {
	for _, name := range []string{"data", strings.Repeat("long", 30)} {
		dir := filepath.Join(t.TempDir(), name)
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), holdVariable+"="+dir)
		_, _ = cmd.StdinPipe()
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = bufio.NewReader(out).ReadString('\n')
		stale, err := address(filepath.Join(dir, "instance"))
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if err != nil {
			t.Fatal(err)
		}

		in := first(t, dir)
		wantHandOver(t, in, dir)
		socket := in.listener.Addr().String()
		if info, _ := os.Stat(filepath.Dir(socket)); runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
			t.Errorf("the socket's folder has mode %v", info.Mode())
		}
		_ = in.Close()
		for _, path := range []string{stale, socket} {
			if _, err := os.Lstat(path); err == nil {
				t.Errorf("%s was left behind", path)
			}
		}
	}
}

func TestOfManyLaunchesAtOnceOneRunsAndHearsTheRest(t *testing.T) {
	const launches = 8
	dir := t.TempDir()
	first(t, t.TempDir()) // Another data folder has its own app.
	winners := make(chan *Instance, launches)
	results := make(chan error)
	for i := range launches {
		go func() {
			in, err := Claim(dir, Launch{Prompt: fmt.Sprint(i)})
			if err == nil {
				winners <- in
			} else {
				results <- err
			}
		}()
	}
	in := <-winners
	defer in.Close()
	heard := map[Launch]bool{}
	for range launches - 1 {
		heard[<-in.Launches()] = true
		if err := <-results; !errors.Is(err, ErrHandedOver) {
			t.Error(err)
		}
	}
	if len(heard) != launches-1 {
		t.Errorf("heard %v", heard)
	}
}

func TestALaunchDuringShutdownBecomesTheNextApp(t *testing.T) {
	dir := t.TempDir()
	old := first(t, dir)
	defer time.AfterFunc(5*retryInterval, func() { _ = old.Close() }).Stop()
	wantHandOver(t, first(t, dir), dir)
}

func TestAnAppThatTakesNothingIsReported(t *testing.T) {
	dir := t.TempDir()
	first(t, dir)
	if _, err := claim(dir, Launch{}, time.Now().Add(5*retryInterval)); !errors.Is(err, ErrNoAnswer) {
		t.Error(err)
	}
}

func TestSilentAndGarbledCallersHoldNothingUp(t *testing.T) {
	dir := t.TempDir()
	in := first(t, dir)
	for _, words := range []string{"", "\x05hello"} {
		conn, err := net.Dial("unix", in.listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_, _ = io.WriteString(conn, words)
	}
	wantHandOver(t, in, dir)
	if err := in.Close(); err != nil {
		t.Error(err)
	}
}
