package process

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// patience bounds every wait for a condition.
const patience = 30 * time.Second

// TestMain lets the test binary play the children and the host that is killed.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "act" {
		act(os.Args[2:])
		os.Exit(0)
	}
	goleak.VerifyTestMain(m)
}

// act performs the steps in order.
func act(steps []string) {
	for i, step := range steps {
		switch step {
		case "idle":
			time.Sleep(4 * patience)
		case "stubborn":
			signal.Ignore(syscall.SIGTERM)
		case "ready":
			fmt.Println(os.Getpid())
		case "echo":
			_, _ = io.Copy(os.Stdout, os.Stdin)
		case "complain":
			fmt.Fprint(os.Stderr, strings.Repeat("!", 1<<20))
		case "babble":
			for {
				if _, err := fmt.Print(strings.Repeat("x", 1000)); err != nil {
					return
				}
			}
		case "console":
			fmt.Print(hasConsoleWindow())
		case "fail":
			os.Exit(3)
		case "describe":
			dir, _ := os.Getwd()
			_ = json.NewEncoder(os.Stdout).Encode(Spec{Args: steps[i+1:], Env: os.Environ(), Dir: dir})
			return
		case "host":
			host(steps[i+1])
		default:
			// The step lists, with commas, those of a child that shares our output.
			child := exec.Command(self(), append([]string{"act"}, strings.Split(step, ",")...)...)
			child.Stdout, child.Stderr = os.Stdout, os.Stderr
			_ = child.Start()
			fmt.Println(child.Process.Pid)
		}
	}
}

// host starts each Spec in a JSON list, prints its pid, and stands between it and our own pipes.
func host(list string) {
	var specs []Spec
	_ = json.Unmarshal([]byte(list), &specs)
	for _, spec := range specs {
		p, err := Start(spec)
		if err != nil {
			panic(err)
		}
		fmt.Println(p.child.pid)
		go io.Copy(p.Stdin, os.Stdin)   //nolint:errcheck // The host is about to be killed.
		go io.Copy(os.Stdout, p.Stdout) //nolint:errcheck // Likewise.
	}
	time.Sleep(4 * patience)
}

func self() string {
	path, _ := os.Executable()
	return path
}

func actor(steps ...string) Spec {
	// The race detector otherwise pauses for a second at each exit.
	return Spec{Path: self(), Args: append([]string{"act"}, steps...), Env: []string{"GORACE=atexit_sleep_ms=0"}}
}

func start(t *testing.T, spec Spec) (*Process, *bufio.Reader) {
	t.Helper()
	p, err := Start(spec)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Kill)
	return p, bufio.NewReader(p.Stdout)
}

// startHost runs a host from the given copy of the test binary.
func startHost(t *testing.T, program string, specs ...Spec) (*exec.Cmd, io.Writer, *bufio.Reader) {
	t.Helper()
	list, _ := json.Marshal(specs)
	cmd := exec.Command(program, "act", "host", string(list))
	cmd.SysProcAttr = ownGroup
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return cmd, in, bufio.NewReader(out)
}

func readPids(t *testing.T, r *bufio.Reader, n int) []int {
	t.Helper()
	pids := make([]int, n)
	for i := range pids {
		if _, err := fmt.Fscanln(r, &pids[i]); err != nil {
			t.Fatalf("pid %d of %d: %v", i+1, n, err)
		}
	}
	return pids
}

func wantAlive(t *testing.T, want bool, pids ...int) {
	t.Helper()
	for _, pid := range pids {
		if alive(pid) != want {
			t.Errorf("process %d of %v: alive is %v", pid, pids, !want)
		}
	}
}

func awaitDeath(t *testing.T, pids ...int) {
	t.Helper()
	began := time.Now()
	for _, pid := range pids {
		if !eventually(patience, func() bool { return !alive(pid) }) {
			t.Fatalf("process %d of %v lives on", pid, pids)
		}
	}
	t.Logf("%d processes were gone after %v", len(pids), time.Since(began))
}
