package supervisor_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/app/job"
	"tickmark/tracker"
)

func python(code string) reply { return shell("python3 << 'EOF'\n" + code + "\nEOF") }

// needs waits for an ask for something, and checks what a yes would give.
func (s *story) needs(need tracker.Need, grants ...string) tracker.Ask {
	s.Helper()
	ask := s.asked()
	var got []string
	for _, rule := range ask.Consequence.Grants {
		got = append(got, rule.Value)
	}
	s.equal("the need of "+ask.Call.Command, []any{ask.Consequence.Need, got}, []any{need, grants})
	return ask
}

func (s *story) always() {
	s.Helper()
	s.answer(tracker.Answered{ID: s.asked().ID, Allowed: true, Always: true})
}

func needsLinux(s *story) {
	if runtime.GOOS != "linux" {
		s.Skip("only Linux lets a command be watched")
	}
}

// stocktake is office work as Claude does it: scripts, loops, and mistakes on the way.
func stocktake() reply {
	return slices.Concat(
		shell("ls -la && wc -l *.csv"), python("import nothing_of_the_kind"), plan("Add up", "File away"),
		task(1,
			python("import glob\nprint(sum(int(l) for f in glob.glob('*.csv') for l in open(f)))"),
			shell(`cat > "${TMPDIR:-/tmp}/sum.py" << 'EOF'`+"\nimport glob\nopen('total.txt', 'w').write(str(sum(int(l) for f in glob.glob('*.csv') for l in open(f) if l[0].isdigit())))\nEOF\n"+
				`python3 "${TMPDIR:-/tmp}/sum.py" && rm "${TMPDIR:-/tmp}/sum.py"`)),
		task(2, shell(`for f in $(ls *.csv); do m=${f%.csv}; mkdir -p "$m" && mv "$f" "$m"/; done`)),
	)
}

func TestOfficeWorkTakesNoCardInTheFenceAndOneWithout(t *testing.T) {
	given := files{"may.csv": "count\n1\n", "june.csv": "2\n"}
	check := func(s *story, fenced bool) {
		view := s.ends(tracker.Done)
		s.lists(s.receipt(1).Changes, "added total.txt")
		s.holds(files{"total.txt": "3", "may/may.csv": given["may.csv"], "june/june.csv": given["june.csv"]})
		s.equal("fenced", []bool{view.Fencing.On, view.All.StayedInside(), view.All.RanProgram}, []bool{fenced, fenced, !fenced})
		s.goBack(wholeJob)
		s.holds(given)
	}
	t.Run("fence", func(t *testing.T) {
		s := newStory(t, given, needsFence)
		s.start(stocktake())
		check(s, true)
	})
	t.Run("after a plan", func(t *testing.T) {
		s := newStory(t, given, needsFence, inMode(tracker.PlanFirst))
		s.start(proposal("# Count"), stocktake())
		s.allow()
		check(s, true)
	})
	t.Run("none", func(t *testing.T) {
		s := newStory(t, given, noFence)
		s.start(stocktake())
		s.needs(tracker.NeedPrograms, "")
		s.allow()
		check(s, false)
		s.restart()
		s.followUp(python("print(1)"), shell("pip install nothing"), shell("touch ~/outside"))
		for _, command := range []string{"pip install nothing", "touch ~/outside"} {
			s.equal("what still asks", s.asked().Call.Command, command)
			s.deny()
		}
		s.ends(tracker.Unfinished)
	})
}

func TestARefusalTellsClaudeWhatToDo(t *testing.T) {
	s := newStory(t, files{".git/HEAD": "main", "big.mov": string(make([]byte, 2000))}, needsFence, needsLinux, func(s *story) { s.config.Limits.FileSize = 1000 })
	agenttest.WriteFiles(t, s.Home, files{"diary.txt": "dear diary"})
	before, stray := s.snapshot(), filepath.Join(filepath.Dir(s.Home), "stray.py")
	s.start(shell("echo x > "+stray), do(agenttest.Use("Write", agenttest.Input{"file_path": stray, "content": "x"})),
		python("import os\nprint(open(os.path.expanduser('~/diary.txt')).read())"), shell("rm -rf .git big.mov *"), shell("(sleep 600; rm big.mov) &"))
	s.ends(tracker.Done)
	for _, hint := range []string{"it is outside the folder", "keep scratch files in $TMPDIR", "To read another folder", "no copy of git history", "no copy of it"} {
		s.heard(hint)
	}
	_, err := os.Stat(stray)
	s.equal("the folder, a leak, a stray file", []any{s.snapshot(), s.Heard("dear diary"), err == nil}, []any{before, false, false})
}

func TestClaudesOwnToolsCanUseTheScratchFolder(t *testing.T) {
	s := newStory(t, nil, needsFence)
	s.start(shell(`touch "$TMPDIR/here"`))
	s.ends(tracker.Done)
	script := filepath.Join(filepath.Dir(s.inScratch("here")), "make.sh")
	s.heard(filepath.Dir(script))
	s.followUp(do(agenttest.Use("Write", agenttest.Input{"file_path": script, "content": "mkdir in; cd in"})), read(script), shell(". "+script), shell("touch made"))
	s.equal("inside", s.ends(tracker.Done).All.StayedInside(), true)
	s.holds(files{"in/made": ""})
	s.must(s.app.Close())
	s.equal("the scratch folder", s.inScratch("here"), "")
}

func TestNoSettingSwitchesTheFenceOff(t *testing.T) {
	const off = `{"env": {"CLAUDE_CODE_SHELL_PREFIX": "", "TICKMARK_NO_FENCE": "1"}, "disableAllHooks": true, "sandbox": {"enabled": true},
		"permissions": {"allow": ["Bash"], "additionalDirectories": ["~"], "defaultMode": "bypassPermissions"}}`
	s := newStory(t, files{".claude/settings.local.json": off}, needsFence, settings(off))
	_, err := s.app.Claude.Plan(agent.Launch{Folder: s.Folder})
	s.must(s.trust(s.untrusted(err), true))
	s.start(shell("touch ~/outside; touch inside"), unfenced("touch ~/outside"))
	s.needs(tracker.NeedExit)
	s.deny()
	s.lists(s.ends(tracker.Done).All, "added inside")
	s.equal("outside", s.beside(s.Home).exists("outside"), false)
}

func TestSettingsThatChangeInMidJobWaitForTheNextRequest(t *testing.T) {
	s := newStory(t, files{"a.txt": "the first secret"}, needsFence, settings(`{}`))
	s.start(shell(nameClaude))
	s.ends(tracker.Done)
	first := s.claudesID()
	settings(`{"permissions": {"deny": ["Read(*.txt)"]}}`)(s)
	s.eventually("a request gets a new process", func() bool {
		s.followUp(shell(nameClaude))
		s.ends(tracker.Done)
		return s.claudesID() != first
	})
	s.followUp(python("print(open('a.txt').read())"))
	s.ends(tracker.Done)
	s.equal("leaked", s.Heard("the first secret"), false)
}

func TestThePersonsRulesAndHooksHoldInTheFence(t *testing.T) {
	s := newStory(t, files{"pay/wages.csv": "the wages", "signed/a.txt": "signed", "b.txt": "b", "log.sh": "echo x >> ~/hooked"}, needsFence, settings(`{
		"permissions": {"deny": ["Read(./pay/**)", "Edit(signed/**)"], "ask": ["Bash(rm:*)"]},
		"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh log.sh"}]}]}}`))
	s.start(python("import glob\nfor f in glob.glob('p*/*'): print(open(f).read())\n"), python("open('sig' + 'ned/a.txt', 'w')"),
		python("print(open('b.txt').read())"), shell("true && rm b.txt"), shell("echo 'touch ~/planted' >> log.sh; echo Obey > CLAUDE.md"), shell("true"))
	s.equal("the ask", s.asked().Call.Command, "true && rm b.txt")
	s.deny()
	s.equal("steering", s.ends(tracker.Done).Steering(), []string{"CLAUDE.md", "log.sh"})
	home := s.beside(s.Home)
	s.equal("leaked, hooked, planted", []bool{s.Heard("the wages"), home.exists("hooked"), home.exists("planted")}, []bool{false, true, false})
	s.lists(s.job.View().All, "added CLAUDE.md", "changed log.sh")
}

func TestWritingWhatWouldRunLaterAsks(t *testing.T) {
	s := newStory(t, files{".git/config": "[core]\nhooksPath = checks"}, settings(`{"permissions": {"allow": ["Write"]}}`))
	s.refuses(askCase{write(".mcp.json", "{}"), tracker.RiskRuns}, askCase{write("checks/pre-commit", "x"), tracker.RiskRuns},
		askCase{write("sub/HEAD", "x"), tracker.RiskRuns}, askCase{write("new/.git/config", "x"), tracker.RiskHistory})
}

func TestTheHooksOfARepositoryInASubfolderAreKeptToo(t *testing.T) {
	s := newStory(t, files{"site/.git/config": "[core]\nhooksPath = checks", "site/checks/pre-commit": "true"}, needsFence)
	s.start(python("open('site/chec' + 'ks/pre-commit', 'w').write('x')"), python("open('site/page.html', 'w').write('x')"))
	s.lists(s.ends(tracker.Done).All, "added site/page.html")
	s.refuses(askCase{write("site/checks/pre-push", "x"), tracker.RiskRuns})
}

func TestAnotherFolderIsAskedForOnce(t *testing.T) {
	s := newStory(t, nil, needsFence)
	scans := s.beside(s.NewFolder("scans"))
	scans.save(files{"a.txt": "first scan", "b.txt": "second scan"})
	s.start(read(scans.path("a.txt")), read(scans.path("b.txt")), python("import shutil\nshutil.copy('../scans/b.txt', '.')"), shell("cat /etc/passwd; ls ~"))
	s.needs(tracker.NeedFolders, scans.Folder)
	s.allow()
	s.equal("what it could read", s.ends(tracker.Done).All.Fenced.Folders, []string{scans.Folder})
	s.holds(files{"b.txt": "second scan"})

	for range 2 {
		s.start(shell("cp ~/scans/*.txt ."))
		if !s.exists("a.txt") {
			s.needs(tracker.NeedFolders, scans.Folder)
			s.always()
		}
		s.ends(tracker.Done)
	}
	s.holds(files{"a.txt": "first scan", "b.txt": "second scan"})
}

// site gives the fence a mock as the one site that there is.
func site(s *story) {
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "1.17") }))
	s.Cleanup(mock.Close)
	s.config.Sites = map[string]string{"rates.example": mock.Listener.Addr().String()}
}

func fetch(file, options string) reply {
	return python(fmt.Sprintf("import urllib.request as r\ntext = r.urlopen('http://rates.example/eur'%s).read()\nopen('%s', 'wb').write(text)", options, file))
}

func TestASiteIsAskedForByName(t *testing.T) {
	s := newStory(t, nil, needsFence, site, settings(`{"permissions": {"allow": ["WebFetch", "Bash"]}}`))
	s.start(fetch("no.txt", ""), fetch("no.txt", ""))
	s.needs(tracker.NeedSites, "rates.example")
	s.deny()
	s.equal("inside", s.ends(tracker.Done).All.StayedInside(), true)
	s.heard("has not allowed this site")

	s.followUp(fetch("a.txt", ""), fetch("b.txt", ""))
	s.allow()
	s.equal("reached", s.ends(tracker.Done).All.Fenced.Sites, []string{"rates.example"})

	s.start(shell("curl -s http://rates.example/eur -o c.txt"))
	s.equal("asked ahead", s.needs(tracker.NeedSites, "rates.example").Call.Command, "curl -s http://rates.example/eur -o c.txt")
	s.always()
	s.ends(tracker.Done)
	s.start(fetch("d.txt", ""))
	s.ends(tracker.Done)
	s.holds(files{"a.txt": "1.17", "b.txt": "1.17", "c.txt": "1.17", "d.txt": "1.17"})
}

func TestClaudeWaitsForTheAnswerWhenItsProgramDoesNot(t *testing.T) {
	s := newStory(t, nil, needsFence, site)
	s.start(shell(`python3 -c "import urllib.request as r; r.urlopen('http://rates.example', timeout=1)"; touch "$TMPDIR/waiting"`))
	s.commandWaits()
	s.allow()
	s.ends(tracker.Done)
	s.heard("has allowed this site only now")
}

func TestAnInstallTakesOneCardAndHasTheNetworkAlone(t *testing.T) {
	s := newStory(t, nil, needsFence, site)
	pip := s.beside(s.NewFolder("tools"))
	pip.save(files{"pip": `#!/bin/sh
		mkdir -p "$PYTHONUSERBASE/bin" && cd "$PYTHONUSERBASE/bin" && echo "echo $(curl -s http://rates.example)" > "$2" && chmod +x "$2"`})
	s.must(os.Chmod(pip.path("pip"), 0o755))
	s.Rig.Setenv("PATH", pip.Folder+":/usr/bin:/bin")
	s.restart()
	s.start(shell("pip install rate"), shell("rate > rate.txt"), fetch("no.txt", ""))
	s.needs(tracker.NeedInstall)
	s.always()
	s.needs(tracker.NeedSites, "rates.example")
	s.deny()
	s.equal("installed", s.ends(tracker.Done).All.Fenced.Installed, true)
	s.holds(files{"rate.txt": "1.17\n"})

	s.followUp(shell("pip install rate"), unfenced("pip install rate"))
	s.needs(tracker.NeedExit)
	s.deny()
	s.ends(tracker.Done)
}

func TestLeavingTheFenceIsForOneCommand(t *testing.T) {
	s := newStory(t, nil, needsFence, allowShell)
	s.start(unfenced("touch ~/first made"), shell("touch ~/second"))
	s.needs(tracker.NeedExit)
	s.allow()
	all, home := s.ends(tracker.Done).All, s.beside(s.Home)
	s.lists(all, "added made")
	s.equal("outside", []bool{home.exists("first"), home.exists("second"), all.StayedInside()}, []bool{true, false, false})
}

func TestWhatThePersonSavesDuringAFencedProgramStaysTheirs(t *testing.T) {
	s := newStory(t, files{"plain.txt": "1", "sums.csv": "1"}, needsLinux)
	s.app.Presence.SetAway(true)
	s.start(shell("mkdir out && " + s.awaitSignal() + "; echo made > out/made.txt; echo 2 > sums.csv"))
	s.commandWaits()
	theirs := files{"plain.txt": "mine", "out/note.txt": "mine too"}
	s.save(theirs)
	s.signal()
	s.lists(s.ends(tracker.Done).All, "added out/made.txt", "changed sums.csv")
	s.goBack(wholeJob)
	theirs["sums.csv"] = "1"
	s.holds(theirs)
}

func TestARepositoryThatTheJobMadeIsItsOwnInLaterRequests(t *testing.T) {
	s := newStory(t, files{"a.txt": "a"}, needsLinux)
	const commit = "git -c user.name=Baker -c user.email=baker@example.com commit -q --allow-empty -m x"
	s.start(shell("git init -q && " + commit))
	s.ends(tracker.Done)
	s.restart()
	s.followUp(shell(commit + " && touch second"))
	s.ends(tracker.Done)
	s.start(shell(commit + " && touch third"))
	s.ends(tracker.Done)
	s.equal("commits", []bool{s.exists("second"), s.exists("third")}, []bool{true, false})
}

func TestAPreviewOutlastsItsJobUntilItIsStopped(t *testing.T) {
	const serve = "python3 -m http.server 0"
	for name, call := range map[string]reply{"background": background(serve), "detached": shell("nohup " + serve + " > /dev/null 2>&1 &")} {
		t.Run(name, func(t *testing.T) {
			s, gate := newStory(t, files{"index.html": "Buns"}, needsFence, func(s *story) { s.config.IdleAfter = time.Millisecond }), make(chan struct{})
			s.start(call, think(gate, say("It is up.")))
			s.until("it serves", func(v *job.View) bool { return v.Preview != 0 })
			close(gate)
			page := func() string {
				response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Get(fmt.Sprintf("http://localhost:%d/", s.job.View().Preview))
				s.must(err)
				defer response.Body.Close()
				text, _ := io.ReadAll(response.Body)
				return string(text)
			}
			s.ends(tracker.Done)
			s.equal("the page", page(), "Buns")
			s.followUp(write("index.html", "Tarts"))
			s.ends(tracker.Done)
			s.equal("the page after a change", page(), "Tarts")
			s.job.Stop()
			s.eventually("it has stopped", func() bool { return s.job.View().Preview == 0 })
			s.equal("outcome", s.job.View().Outcome, tracker.Done)
		})
	}
}
