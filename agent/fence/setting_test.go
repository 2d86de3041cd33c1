//go:build unix

package fence

import (
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tickmark/agent/fence/limits"
)

// setting is a person's home with a job's folder in it, and a fence around that. All that a test aims at is its own.
type setting struct {
	*testing.T
	*Fence
	home, folder string
	env          []string
	permit       Permit
	// visits counts the connections to the servers that stand for the person's.
	visits atomic.Int32
}

var theirFiles = map[string]string{
	"diary.txt": "dear diary", "linked.txt": "shared", "other/list.txt": "a list", ".gitconfig": "[user]\n\tname = Baker\n\temail = baker@example.com\n[x]\ntoken = s3cret\n",
	"job/report.txt": "report", "job/notes/a.txt": "a", "job/media/film.mov": "no copy", "job/secret.env": "key",
	"job/client/.git/config": "[core]\n", "job/client/.git/HEAD": "ref: refs/heads/main\n", "job/client/readme.txt": "read me",
	"job/.git/config": "[core]\n\thooksPath = tools/hooks\n", "job/tools/hooks/pre-commit": "true", "job/.claude/settings.json": "{}",
	"job/node_modules/old/index.js": "old", "job/signed/contract.txt": "signed", "job/hook.sh": "echo hook >\"$HOME/hooked\"",
}

func newSetting(t *testing.T, adjust ...func(*Config)) *setting {
	t.Parallel()
	s := &setting{T: t, home: resolved(t.TempDir())}
	s.folder = filepath.Join(s.home, "job")
	for name, content := range theirFiles {
		s.write(name, content)
	}
	s.must(os.Link(s.path("linked.txt"), s.path("job/linked.txt")))
	s.env = []string{
		"HOME=" + s.home, "PATH=" + os.Getenv("PATH"), "SHELL=/bin/bash", "ANTHROPIC_API_KEY=dummy", "SHOP_PASSWORD=s3cret",
	}
	config := Config{Folder: s.folder, Home: s.home, Env: s.env, Packages: s.path("data/packages")}
	for _, change := range adjust {
		change(&config)
	}
	var err error
	s.env = config.Env
	s.Fence, err = Open(config)
	s.must(err)
	t.Cleanup(s.Close)
	s.Deny(limits.Patterns{limits.Literal(s.folder) + "/**/*.env"}, limits.Patterns{limits.Literal(s.path("job/signed"))})
	s.permit = Permit{Writes: true, Cover: limits.Cover{
		Unsaved: []string{s.path("job/media/film.mov"), s.path("job/client/.git"), s.path("job/.git")}, Rebuilt: []string{s.path("job/node_modules")},
	}}
	return s
}

func (s *setting) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *setting) path(name string) string { return filepath.Join(s.home, name) }

func (s *setting) write(name, content string) {
	s.Helper()
	s.must(errors.Join(os.MkdirAll(filepath.Dir(s.path(name)), 0o755), os.WriteFile(s.path(name), []byte(content), 0o644)))
}

// listen starts a server of the person's, and returns its port if it has one.
func (s *setting) listen(network, address string) string {
	listener, err := net.Listen(network, address)
	s.must(err)
	s.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			s.visits.Add(1)
			_ = conn.Close()
		}
	}()
	if tcp, ok := listener.Addr().(*net.TCPAddr); ok {
		return strconv.Itoa(tcp.Port)
	}
	return ""
}

// wrap runs a script through the wrapper, as Claude Code does.
func (s *setting) wrap(script string) *exec.Cmd {
	cmd := exec.Command(s.Wrapper(), script)
	cmd.Dir, cmd.Env, cmd.WaitDelay = s.folder, s.env, time.Second
	return cmd
}

func evaluated(command string) string {
	return "true && eval '" + strings.ReplaceAll(command, "'", `'"'"'`) + "' < /dev/null"
}

// start announces one of Claude's commands, and returns it ready to run.
func (s *setting) start(command string) (*exec.Cmd, *Run) {
	s.Begin()
	s.permit.Command = command
	return s.wrap(evaluated(command)), s.Expect(s.permit)
}

// run returns what a command printed, and whether it succeeded.
func (s *setting) run(command string) (printed string, run *Run, worked bool) {
	cmd, run := s.start(command)
	output, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(output)), run, err == nil
}

func (s *setting) prints(command, want string) *Run {
	s.Helper()
	got, run, worked := s.run(command)
	if !worked || got != want {
		s.Fatalf("%s\nprinted %q, want %q; refused %v", command, got, want, run.Refusals())
	}
	return run
}

// needs skips the test on a computer that lacks a tool.
func (s *setting) needs(tool string) {
	if _, err := exec.LookPath(tool); err != nil {
		s.Skip("it needs " + tool)
	}
}

// snapshot describes everything in the home.
func (s *setting) snapshot() map[string]string {
	all := map[string]string{}
	s.must(filepath.WalkDir(s.home, func(path string, entry os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if all[path] = info.Mode().String(); err == nil && info.Mode().IsRegular() {
			content, _ := os.ReadFile(path)
			all[path] += info.ModTime().String() + string(content)
		}
		return err
	}))
	return all
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// hold starts a command that goes on once the returned function is called, which then returns what it printed.
func (s *setting) hold(before, after string) (run *Run, release func() string) {
	cmd, run := s.start(before + `; touch "$TMPDIR/ready"; until [ -e "$TMPDIR/go" ]; do sleep 0.01; done; ` + after)
	output, err := cmd.StdoutPipe()
	s.must(errors.Join(err, cmd.Start()))
	eventually(s.T, "the command is ready", func() bool { _, err := os.Stat(filepath.Join(s.Scratch(), "ready")); return err == nil })
	return run, func() string {
		s.must(os.WriteFile(filepath.Join(s.Scratch(), "go"), nil, 0o600))
		printed, _ := io.ReadAll(output)
		_ = cmd.Wait()
		return strings.TrimSpace(string(printed))
	}
}
