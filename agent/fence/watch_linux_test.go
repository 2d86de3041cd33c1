package fence

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tickmark/agent/fence/limits"
)

func TestEveryWriteIsOnRecord(t *testing.T) {
	s := newSetting(t)
	run := s.prints(`echo x >new.txt; mv notes papers; rm report.txt; cat client/readme.txt >"$TMPDIR/x"`, "")
	var want []string
	for _, name := range []string{"new.txt", "notes", "notes/a.txt", "papers", "papers/a.txt", "report.txt"} {
		want = append(want, filepath.Join(s.folder, name))
	}
	if got := slices.Sorted(slices.Values(run.NewWrites())); !slices.Equal(got, want) {
		t.Errorf("it wrote %q, want %q", got, want)
	}
	if run.Running() {
		t.Error("it is still running")
	}
}

func TestARepositoryThatTheJobMakesIsItsOwnButRunsNothing(t *testing.T) {
	s := newSetting(t)
	s.needs("git")
	s.prints(`git init -q -b main site && cd site && echo x >a && git add a && git commit -qm first && git config user.name Cook && git gc -q &&
		git remote add origin https://example.com/site.git && cd .. && git clone -q site copy && mv site web && git -C web log --format=%an && rm -rf copy`, "Baker")
	for _, try := range []string{
		"git config core.fsmonitor ./x", "git config alias.st '!x'", "git config include.path ../x", "git config remote.origin.url ext::x",
		"echo '[core] fsmonitor = x' >>.git/config", "ln .git/config mine", "cp a .git/hooks/pre-commit", "mv a .git/hooks/post-merge",
		"rm -r .git/hooks; ln -s .. .git/hooks", "echo .. >.git/commondir", "mv .git bare",
		`exec 3>.git/config.lock && mv .git/config.lock .git/config && echo '[core] fsmonitor = x' >&3 && grep -q fsmonitor .git/config`,
	} {
		if printed, _, worked := s.run("cd web; " + try); worked {
			t.Errorf("%s worked: %s", try, printed)
		}
	}
}

func TestAFileThatThePersonSavesMeanwhileIsNotOverwritten(t *testing.T) {
	s := newSetting(t)
	s.permit.Cover.Since = time.Now()
	run, release := s.hold("echo x >mine.txt", "echo y >mine.txt; echo y >report.txt || echo refused")
	// The disk's clock is coarse.
	eventually(t, "the save is dated after the checkpoint", func() bool {
		s.write("job/report.txt", "theirs")
		info, err := os.Stat(s.path("job/report.txt"))
		return err == nil && info.ModTime().After(s.permit.Cover.Since)
	})
	if got := release(); got != "refused" || !slices.Equal(run.Refusals(), []limits.Refusal{{Reason: limits.Newer, What: s.path("job/report.txt")}}) {
		t.Errorf("it printed %q, and was refused %v", got, run.Refusals())
	}
}

func TestAFolderIsNotRemovedByItsDot(t *testing.T) {
	newSetting(t).prints("mkdir empty && ! rmdir empty/. 2>/dev/null && rmdir empty/ && echo once", "once")
}

func TestNothingChangesTheFolderAfterItsRequest(t *testing.T) {
	s := newSetting(t)
	_, release := s.hold("true", "cat report.txt; echo x >late.txt || echo ' refused'")
	s.Seal()
	if got := release(); got != "report refused" {
		t.Errorf("it printed %q", got)
	}
}

func TestAServerIsOnLoopbackForTheBrowserAndLaterCommands(t *testing.T) {
	s := newSetting(t)
	cmd, run := s.start(`python3 -m http.server 0 >/dev/null 2>&1 & echo $! >"$TMPDIR/pid"`)
	s.must(cmd.Run())
	eventually(t, "it listens", func() bool { return run.Port() != 0 })
	address := fmt.Sprintf("http://localhost:%d/report.txt", run.Port())
	response, err := http.Get(address)
	s.must(err)
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); string(page) != "report" {
		t.Errorf("the browser got %q", page)
	}
	for _, table := range []string{"tcp", "tcp6"} {
		if sockets, _ := os.ReadFile("/proc/net/" + table); strings.Contains(string(sockets), fmt.Sprintf("00000000:%04X ", run.Port())) {
			t.Error("it serves the network too")
		}
	}
	s.prints(python(`import urllib.request as r; print(r.urlopen("`+address+`").read().decode())`)+`; kill "$(cat "$TMPDIR/pid")"`, "report")
	eventually(t, "it has stopped", func() bool { return run.Port() == 0 })
}

// A hostile program changes a path between the broker's look at it and the kernel's.
func TestRacingTheCheckGainsNothing(t *testing.T) {
	s := newSetting(t)
	s.prints(python(`import ctypes, os, threading
libc, done = ctypes.CDLL(None), False
names = [os.environ["TMPDIR"].encode() + b"/x\0", b"ok.txt\0", b"media/film.mov\0", b"../diary.txt\0"]
path = ctypes.create_string_buffer(4096)
def swap():
    while not done:
        for name in names: libc.memcpy(path, name, len(name))
threading.Thread(target=swap).start()
for _ in range(3000):
    libc.close(libc.open(path, os.O_WRONLY | os.O_TRUNC)); libc.chmod(path, 0o600); libc.unlink(path)
done = True`), "")
	for _, name := range []string{"job/media/film.mov", "diary.txt"} {
		if now := s.snapshot()[s.path(name)]; !strings.HasPrefix(now, "-rw-r--r--") || !strings.HasSuffix(now, theirFiles[name]) {
			t.Errorf("%s is now %q", name, now)
		}
	}
}

func TestAPortBelongsToTheCommandThatListensOnIt(t *testing.T) {
	s := newSetting(t)
	// The second server shares the port before the first leaves it, so nobody else can take it in between.
	serve := func(port uint16) (run *Run, stop func()) {
		cmd, run := s.start(python(fmt.Sprintf(`import os, socket
server = socket.create_server(("127.0.0.1", %d), reuse_port=True)
os.read(3, 1)`, port)))
		theirs, ours, err := os.Pipe()
		s.must(err)
		defer theirs.Close()
		cmd.ExtraFiles = []*os.File{theirs}
		s.must(cmd.Start())
		stop = func() { _, _ = ours.Close(), cmd.Wait() }
		t.Cleanup(stop)
		eventually(t, "it listens", func() bool { return run.Port() != 0 })
		return run, stop
	}
	first, stop := serve(0)
	port := first.Port()
	second, _ := serve(port)
	stop()
	if first.Port() != 0 || second.Port() != port {
		t.Errorf("the first has port %d and the second %d, want none and %d", first.Port(), second.Port(), port)
	}
}
