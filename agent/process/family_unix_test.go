//go:build unix

package process

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
)

func shell(script string) Spec {
	return Spec{Path: "/bin/sh", Args: []string{"-c", script}, Env: []string{"PATH=/usr/bin:/bin"}}
}

func TestWhoBelongs(t *testing.T) {
	child := entry{pid: 10, parent: 2, session: 10, born: 100}
	for _, c := range []struct {
		name          string
		table         []entry
		marked        int
		living, known []int
	}{
		{"descendants", []entry{{12, 11, 12, 102, false}, {11, 10, 11, 101, false}, child, {13, 2, 2, 103, false}}, 0, []int{10, 11, 12}, []int{10, 11, 12}},
		{"an orphan in the session", []entry{{11, 1, 10, 101, false}}, 0, []int{11}, []int{10, 11}},
		{"a marked orphan and its child", []entry{{11, 1, 9, 101, false}, {12, 11, 9, 102, false}}, 11, []int{11, 12}, []int{11, 12}},
		{"not the session of a marked orphan", []entry{{1, 0, 1, 1, false}, {11, 1, 1, 101, false}, {12, 1, 1, 102, false}}, 11, []int{11}, []int{11}},
		{"not the next holder of the pid", []entry{{10, 1, 10, 900, false}, {11, 10, 10, 901, false}}, 0, nil, nil},
		{"not the dead", []entry{{10, 2, 10, 100, true}}, 0, nil, []int{10}},
		{"an empty session is forgotten", []entry{{13, 2, 2, 103, false}}, 0, nil, nil},
	} {
		f := family{Since: child.born, Known: map[int]uint64{child.pid: child.born}}
		var living []int
		for _, e := range f.pick(c.table, func(pid int) bool { return pid == c.marked }) {
			living = append(living, e.pid)
		}
		slices.Sort(living)
		if known := slices.Sorted(maps.Keys(f.Known)); !slices.Equal(living, c.living) || !slices.Equal(known, c.known) {
			t.Errorf("%s: living %v, known %v", c.name, living, known)
		}
	}
}

func TestAReusedPidIsNotSignalled(t *testing.T) {
	p, out := start(t, shell(`echo $$; read -r line; exit 7`))
	e, _ := lookUp(readPids(t, out, 1)[0])
	e.born--
	e.signal([]syscall.Signal{syscall.SIGKILL})
	_ = p.Stdin.Close()
	if code := p.Wait(); code != 7 {
		t.Errorf("exit code %d", code)
	}
}

func TestKillAsksFirstEvenWhenFrozen(t *testing.T) {
	p, out := start(t, shell(`trap 'echo tidied; exit 5' TERM; sleep 120 & echo $$; wait`))
	_ = syscall.Kill(readPids(t, out, 1)[0], syscall.SIGSTOP)
	p.Kill()
	if said, _ := io.ReadAll(out); string(said) != "tidied\n" || p.Wait() != 5 {
		t.Errorf("said %q, exit code %d", said, p.Wait())
	}
}

func TestKillOutrunsAFamilyThatKeepsForking(t *testing.T) {
	p, out := start(t, shell(`trap '' TERM; echo $$; while :; do (sleep 120 & echo $!); sleep 0.02; done`))
	readPids(t, out, 3)
	p.Kill()
	for _, err := out.Peek(1); err == nil; _, err = out.Peek(1) {
		wantAlive(t, false, readPids(t, out, 1)...)
	}
	if code := p.Wait(); code != 128+9 {
		t.Errorf("exit code %d", code)
	}
}

func TestADaemonWithNoEnvironmentIsFound(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has a marker outside the environment")
	}
	p, out := start(t, shell(`read -r go; env -i setsid sh -c 'sleep 120 & echo $!'`))
	_ = p.Stdin.Close()
	daemon := readPids(t, out, 1)
	p.Wait()
	wantAlive(t, true, daemon...)
	p.Kill()
	wantAlive(t, false, daemon...)
}

func TestTheGuardSurvivesAnUpgrade(t *testing.T) {
	program := filepath.Join(t.TempDir(), "Café 2026 (コピー)")
	install := func() {
		data, _ := os.ReadFile(self())
		_ = os.Remove(program)
		if err := os.WriteFile(program, data, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	install()
	cmd, _, out := startHost(t, program, shell("exec sleep 120"))
	pids := readPids(t, out, 1)
	install()
	_ = cmd.Process.Kill()
	awaitDeath(t, pids...)
}

func TestNothingIsHeldOnceAFamilyIsGone(t *testing.T) {
	descriptors := func() int {
		list, _ := os.ReadDir("/dev/fd")
		return len(list)
	}
	cycle := func() {
		untouched, _ := start(t, shell("echo unread"))
		killed, _ := start(t, shell("sleep 120 & wait"))
		_, _ = Start(Spec{Path: "/nowhere"})
		killed.Kill()
		<-untouched.released
	}
	cycle()
	before := descriptors()
	for range 5 {
		cycle()
	}
	if after := descriptors(); after > before {
		t.Errorf("%d descriptors became %d", before, after)
	}
	table, _ := processTable()
	if i := slices.IndexFunc(table, func(e entry) bool { return e.parent == os.Getpid() }); i >= 0 {
		t.Errorf("a child or a guard is left: %+v", table[i])
	}
}
