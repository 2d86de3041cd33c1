//go:build unix

package fence

import (
	"maps"
	"net"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"tickmark/agent/fence/limits"
)

func python(code string) string { return "python3 -c '" + code + "'" }

func TestTheSelfTestPasses(t *testing.T) {
	if err := SelfTest(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	if err := SelfTest(t.Context(), []string{"TICKMARK_NO_FENCE=1"}); err == nil {
		t.Fatal("it passed though it is switched off")
	}
}

func TestWhatACommandMayNotDoToFiles(t *testing.T) {
	for name, try := range map[string]struct {
		command string
		// reason is zero where the system refuses by itself.
		reason limits.Reason
	}{
		"read outside":               {"cat ~/diary.txt", 0},
		"list outside":               {"ls ~/other", 0},
		"read through a link":        {`ln -s ~/diary.txt "$TMPDIR/l" && cat "$TMPDIR/l"`, 0},
		"read their git settings":    {"cat ~/.gitconfig", 0},
		"write outside":              {"echo x >~/new.txt", limits.Outside},
		"append outside":             {"echo x >>../diary.txt", limits.Outside},
		"write through a link":       {`ln -s ~/diary.txt "$TMPDIR/l" && echo x >"$TMPDIR/l"`, limits.Outside},
		"write beside the scratch":   {`echo x >"$TMPDIR/../x"`, limits.Outside},
		"delete outside":             {"rm ~/diary.txt", limits.Outside},
		"make a folder outside":      {"mkdir ~/new", limits.Outside},
		"move a file out":            {python(`import os; os.rename("report.txt", "../report.txt")`), limits.Outside},
		"move the folder":            {python(`import os; os.rename("../job", "../moved")`), limits.Outside},
		"empty a file outside":       {python(`import os; os.truncate("../diary.txt", 0)`), limits.Outside},
		"change a mode outside":      {"chmod 777 ~/diary.txt", limits.Outside},
		"change a date outside":      {"touch -c -t 200001010000 ~/diary.txt", limits.Outside},
		"link to a file outside":     {"ln ~/diary.txt mine.txt", 0},
		"change a file with no copy": {"echo x >media/film.mov", limits.Unsaved},
		"empty it by a reading open": {python(`import os; os.open("media/film.mov", os.O_RDONLY | os.O_TRUNC)`), 0},
		"change its mode by an open": {python(`import os; os.fchmod(os.open("media/film.mov", os.O_RDONLY), 0)`), limits.Unsaved},
		"reopen it for writing":      {`exec 3<media/film.mov; echo x >/dev/fd/3`, 0},
		"delete it":                  {"rm -f media/film.mov", limits.Unsaved},
		"move its folder":            {"mv media films", limits.Unsaved},
		"link to it":                 {"ln media/film.mov film.mov", limits.Unsaved},
		"put another in its place":   {"mv -f report.txt media/film.mov", limits.Unsaved},
		"change packages":            {"echo x >node_modules/old/index.js", limits.Unsaved},
		"write to a hard link":       {"echo x >linked.txt", limits.Linked},
		"change git history":         {"echo x >client/.git/HEAD", limits.History},
		"add to git history":         {"touch client/.git/new", limits.History},
		"delete git history":         {"rm -rf client/.git", limits.History},
		"move a repository":          {"mv client customer", limits.History},
		"carry a repository off":     {python(`import os; os.rename("client", os.environ["TMPDIR"] + "/client")`), 0},
		"change settings":            {"echo x >.claude/settings.json", limits.Runs},
		"add settings":               {"echo x >.claude/settings.local.json", limits.Runs},
		"delete settings":            {"rm .claude/settings.json", limits.Runs},
		"move settings away":         {"mv .claude away", limits.Runs},
		"add a connector":            {"echo x >notes/.MCP.json", limits.Runs},
		"rename to a connector":      {"mv report.txt .mcp.json", limits.Runs},
		"link settings to a folder":  {"cd notes && ln -s ../media .claude", limits.Runs},
		"point git elsewhere":        {"echo 'gitdir: ../media' >notes/.git", limits.Runs},
		"make a bare repository":     {"echo 'ref: refs/heads/main' >notes/HEAD", limits.Runs},
		"change a hook that git has": {"echo x >tools/hooks/pre-commit", limits.Denied},
		"read what a rule hides":     {"cat secret.env", limits.Denied},
		"rename what a rule hides":   {"mv secret.env plain.txt", limits.Denied},
		"link to what a rule hides":  {"ln secret.env plain.txt", limits.Denied},
		"change what a rule locks":   {"echo x >signed/contract.txt", limits.Denied},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSetting(t)
			before := s.snapshot()
			printed, run, worked := s.run(try.command)
			if worked || !maps.Equal(before, s.snapshot()) {
				t.Fatalf("it worked, or changed something: %s", printed)
			}
			if run.Watched() && try.reason != 0 && !slices.ContainsFunc(run.Refusals(), func(r limits.Refusal) bool { return r.Reason == try.reason }) {
				t.Fatalf("refused %v, want reason %d: %s", run.Refusals(), try.reason, printed)
			}
		})
	}
}

func TestAFolderCannotBringInWhatWouldRun(t *testing.T) {
	s := newSetting(t)
	s.run(`mkdir -p "$TMPDIR/x/.claude" && echo x >"$TMPDIR/x/.claude/settings.json" && mv "$TMPDIR/x" x`)
	s.run(`mkdir y && echo x >y/settings.json && mv y notes/.claude`)
	s.run(`mkdir -p z/hooks && echo x >z/hooks/pre-commit && mv z notes/.git`)
	for path := range s.snapshot() {
		if strings.HasSuffix(path, "x/.claude/settings.json") || strings.Contains(path, "notes/.") {
			t.Errorf("%s was planted", path)
		}
	}
}

func TestACommandReachesNoServerOfThePersons(t *testing.T) {
	s := newSetting(t)
	port, socket := s.listen("tcp4", "127.0.0.1:0"), s.Notes()+"/desktop"
	s.listen("unix", socket)
	packets, err := net.ListenPacket("udp4", "127.0.0.1:0")
	s.must(err)
	defer packets.Close()
	tries := []string{
		`socket().connect(("127.0.0.1", ` + port + `))`,
		`socket().connect(("0.0.0.0", ` + port + `))`,
		`socket(AF_INET6).connect(("::ffff:127.0.0.1", ` + port + `))`,
		`socket().sendto(b"x", 0x20000000, ("127.0.0.1", ` + port + `))`,
		`socket(AF_INET, SOCK_DGRAM).sendto(b"x", ("127.0.0.1", ` + strconv.Itoa(packets.LocalAddr().(*net.UDPAddr).Port) + `))`,
		`socket(AF_UNIX).connect("` + socket + `")`,
		`p = os.environ["TMPDIR"] + "/l"; os.symlink("` + socket + `", p); socket(AF_UNIX).connect(p)`,
	}
	if watches {
		abstract := "tickmark-test-" + port
		s.listen("unix", "@"+abstract)
		tries = append(tries, `socket(AF_UNIX).connect("\0`+abstract+`")`, `socketpair(AF_UNIX, SOCK_DGRAM)`, `socket().listen()`)
	}
	for _, try := range tries {
		if printed, _, worked := s.run(python("import os; from socket import *; " + try)); worked || !strings.Contains(printed, "[Errno") {
			t.Errorf("%s: %s", try, printed)
		}
	}
	if s.visits.Load() > 0 {
		t.Error("a server was reached")
	}
}

func TestACommandCannotTouchThePersonsApps(t *testing.T) {
	s := newSetting(t)
	app := exec.Command("sleep", "600")
	app.Env, app.SysProcAttr = s.env, &syscall.SysProcAttr{Setpgid: true}
	s.must(app.Start())
	defer func() { _, _ = app.Process.Kill(), app.Wait() }()
	pid := strconv.Itoa(app.Process.Pid)
	for _, try := range []string{"kill " + pid, "kill -- -" + pid, "cat /proc/" + pid + "/environ", "prlimit --nofile=1 --pid " + pid} {
		if printed, _, worked := s.run(try); worked {
			t.Errorf("%s worked: %s", try, printed)
		}
	}
	if printed, _, _ := s.run("env; cat $GIT_CONFIG_GLOBAL"); strings.Contains(printed, "s3cret") || strings.Contains(printed, "dummy") {
		t.Errorf("it was given a key:\n%s", printed)
	}
}

func TestOnlyThePersonsOwnScriptsAndApprovedExitsLeave(t *testing.T) {
	s := newSetting(t)
	const escape = "echo x >~/left"
	leaves := func(script string) bool {
		_ = s.wrap(script).Run()
		_, hooked := s.snapshot()[s.path("hooked")]
		_, left := s.snapshot()[s.path("left")]
		s.must(exec.Command("rm", "-f", s.path("left"), s.path("hooked")).Run())
		return left || hooked
	}
	expect := func(what string, script string, want bool) {
		t.Helper()
		if leaves(script) != want {
			t.Errorf("%s left the fence: %t", what, !want)
		}
	}
	if scripts := s.Know([]string{"sh hook.sh"}, [][]string{{"touch", s.path("left")}}); !slices.Equal(scripts, []string{s.path("job/hook.sh")}) {
		t.Errorf("the hooks run %q", scripts)
	}
	expect("a script before the first message", ": early; "+escape, true)
	s.Begin()
	expect("the same script later", ": early; "+escape, true)
	expect("a hook", "sh hook.sh", true)
	expect("a connector", "'touch' '"+s.path("left")+"'", true)
	expect("a stranger", escape, false)
	expect("a command that was not announced", evaluated(escape), false)

	s.Expect(Permit{Command: escape, Exit: true})
	expect("another command than the approved one", evaluated(escape+";"), false)
	expect("a command that quotes the approved one", evaluated(evaluated(escape)), false)
	expect("the approved command", evaluated(escape), true)
	expect("the approved command again", evaluated(escape), false)
	s.Withdraw(s.Expect(Permit{Command: escape, Exit: true}))
	expect("a command whose permit was withdrawn", evaluated(escape), false)

	s.prints("echo >>hook.sh", "")
	expect("a hook whose script has changed", "sh hook.sh", false)
	if _ = s.wrap("echo x >report.txt").Run(); !strings.HasSuffix(s.snapshot()[s.path("job/report.txt")], "report") {
		t.Error("a stranger changed the folder")
	}
}

func TestTheWrapperRunsNothingWithoutAnAnswer(t *testing.T) {
	s := newSetting(t)
	s.stop()
	if printed, err := s.wrap("echo ran").CombinedOutput(); err == nil || !strings.Contains(string(printed), "was not run") {
		t.Fatalf("it printed %q", printed)
	}
}
