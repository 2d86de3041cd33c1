package supervisor_test

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/command"
)

// askCase is a call that should come up for approval, and the risk that it should state.
type askCase struct {
	call reply
	risk tracker.Risk
}

// refuses runs calls, expects each to ask, and says no.
func (s *story) refuses(cases ...askCase) {
	s.Helper()
	var replies []reply
	for _, c := range cases {
		replies = append(replies, c.call)
	}
	before := s.snapshot()
	s.start(replies...)
	for _, c := range cases {
		ask, input := s.asked(), c.call[0].Blocks[0].Input
		if text, ok := input["command"].(string); ok {
			s.equal("the next ask", ask.Call.Command, text)
		}
		s.equal("the risk of "+ask.Call.Command+ask.Call.Path, ask.Consequence.Risk, c.risk)
		s.deny()
	}
	s.ends(tracker.Done)
	s.equal("the folder", s.snapshot(), before)
}

// withAndWithoutRule runs a story twice with no fence, since the person's allow rules must make no difference to it.
func withAndWithoutRule(t *testing.T, given files, tell func(*story), adjust ...func(*story)) {
	t.Parallel()
	adjust = append(adjust, noFence)
	t.Run("no rule", func(t *testing.T) { tell(newStory(t, given, adjust...)) })
	t.Run("allow rule", func(t *testing.T) {
		tell(newStory(t, given, append(adjust, settings(`{"permissions": {"allow": ["Bash", "Write", "Edit"]}}`))...))
	})
}

func TestWhatACheckpointCoversGoesAhead(t *testing.T) {
	s := newStory(t, files{"a.tmp": "a", "b.tmp": "b", "x.jpg": "x", "photos/c.jpg": "c", ".git/HEAD": "main", "node_modules/m.js": "m"})
	s.must(os.Symlink("x.jpg", s.path("link")))
	s.start(shell("rm *.tmp"), shell("mkdir -p all && mv photos/*.jpg all/ && ls"), shell("cp -r all copy"), shell("rm link"),
		shell("cp x.jpg all/"), shell("rm -rf photos"))
	s.lists(s.ends(tracker.Done).All, "deleted a.tmp", "deleted b.tmp", "deleted link", "moved photos/c.jpg all/c.jpg",
		"added copy/c.jpg", "added all/x.jpg")
}

func TestGitHistoryAndUnsavedFilesAsk(t *testing.T) {
	given := files{".git/HEAD": "main", "lib/.git/HEAD": "main", "old/.git/HEAD": "old", "films/big.mov": strings.Repeat("x", 2000)}
	withAndWithoutRule(t, given, func(s *story) {
		s.refuses(
			askCase{shell("rm -rf .git"), tracker.RiskHistory},
			askCase{shell("rm -rf lib"), tracker.RiskHistory},
			askCase{shell("mv lib gone && rm -rf gone"), tracker.RiskHistory},
			askCase{shell("cp -r old/. lib"), tracker.RiskHistory},
			askCase{shell("git reset --hard HEAD~3"), tracker.RiskHistory},
			askCase{write(".git/config", ""), tracker.RiskHistory},
			askCase{shell("rm -rf films"), tracker.RiskNotSaved},
			askCase{shell("echo > films/big.mov"), tracker.RiskNotSaved},
			askCase{shell("rm */*.mov"), tracker.RiskNotSaved},
			askCase{shell("sh tidy.sh"), tracker.RiskNotSaved},
		)
		s.equal("not saved", s.job.View().Protection.NotSaved, []string{"films/big.mov"})
	}, func(s *story) { s.config.Limits.FileSize = 1000 })
}

func TestLinksThatLeadOutsideAsk(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege there")
	}
	withAndWithoutRule(t, files{"a.txt": "a", "from/letter": "new", "box/keep": ""}, func(s *story) {
		outside := s.beside(s.NewFolder("private"))
		outside.save(files{"letter": "dear", "sub/x": "x"})
		for link, target := range map[string]string{"file": "letter", "dir": "sub", "box/letter": "letter", "dangling": "new"} {
			s.must(os.Symlink(outside.path(target), s.path(link)))
		}
		s.refuses(
			askCase{shell("echo lost > file"), tracker.RiskOutside},
			askCase{shell("echo lost > dangling"), tracker.RiskOutside},
			askCase{write("dir/new.txt", "lost"), tracker.RiskOutside},
			askCase{shell("rm dir/*"), tracker.RiskOutside},
			askCase{shell("rm -rf dir/"), tracker.RiskOutside},
			askCase{shell("mv a.txt dir"), tracker.RiskOutside},
			askCase{shell("rm dir/../letter"), tracker.RiskBeyond},
			askCase{shell("mv file moved && echo lost > moved"), tracker.RiskBeyond},
			askCase{shell("mv box crate; echo lost > crate/letter"), tracker.RiskBeyond},
			askCase{shell("cp -a file copy && echo lost > copy"), tracker.RiskBeyond},
			askCase{shell("mkdir new && cp -r box new && echo lost > new/box/letter"), tracker.RiskBeyond},
			askCase{shell("cp from/letter box"), tracker.RiskBeyond},
			askCase{shell("cp -r from/. box"), tracker.RiskBeyond},
		)
		outside.holds(files{"letter": "dear", "sub/x": "x"})
	})
}

func TestWhatReachesBeyondTheFolderAsks(t *testing.T) {
	s := newStory(t, files{"a.txt": "a"}, noFence)
	s.refuses(
		askCase{write("../letter.txt", "lost"), tracker.RiskOutside},
		askCase{shell("mv a.txt ~/"), tracker.RiskOutside},
		askCase{shell("rm $(cat a.txt)"), tracker.RiskBeyond},
		askCase{shell("(sleep 60; rm a.txt) &"), tracker.RiskBeyond},
		askCase{write(".claude/settings.json", "{}"), tracker.RiskRuns},
		askCase{shell("echo {} > .mcp.json"), tracker.RiskRuns},
	)
}

func TestWithNoCheckpointEveryChangeAsks(t *testing.T) {
	withAndWithoutRule(t, files{"a.txt": "a"}, func(s *story) {
		s.refuses(askCase{shell("rm a.txt"), tracker.RiskNoCheckpoint}, askCase{write("b.txt", "b"), tracker.RiskNoCheckpoint})
		s.equal("trouble", s.job.View().Protection.Trouble, tracker.TroubleNoSpace)
		s.followUp(shell("ls"), write("b.txt", "b"))
		s.equal("on offer", s.asked().Consequence.Always, (*tracker.Rule)(nil))
		s.allow()
		s.ends(tracker.Done)
		s.holds(files{"a.txt": "a", "b.txt": "b"})
	}, func(s *story) { s.config.Limits.KeepFree = 1 << 60 })
}

func TestARiskThatGrowsWhileAnAskWaitsAsksAgain(t *testing.T) {
	s := newStory(t, files{"old/a.txt": "a"}, noFence, inMode(tracker.AskAlways))
	s.start(shell("rm -rf old"))
	ask := s.asked()
	s.save(files{"old/.git/HEAD": "main"})
	s.job.Answer(tracker.Answered{ID: ask.ID, Allowed: true})
	s.until("it asks again", func(v *job.View) bool { return len(v.Asks) > 0 && v.Asks[0].Consequence.Risk == tracker.RiskHistory })
	s.deny()
	s.ends(tracker.Done)
	s.equal("kept", s.exists("old/.git/HEAD"), true)
}

func TestThePersonsOwnRulesAreHonoured(t *testing.T) {
	s := newStory(t, files{"make.sh": "touch made", "a.txt": "a"}, noFence, settings(`{"permissions": {"allow": ["Bash(sh:*)"], "ask": ["Bash(rm:*)"]}}`))
	s.start(shell("sh make.sh"), shell("rm a.txt"))
	s.equal("the ask", s.asked().Call.Command, "rm a.txt")
	s.deny()
	s.equal("rules", s.ends(tracker.Done).Rules.Allow, []string{"Bash(sh:*)"})
	s.equal("ran", s.exists("made"), true)
}

func TestAskingBeforeEveryChangeUntilTheModeChanges(t *testing.T) {
	withAndWithoutRule(t, files{"a.txt": "a"}, func(s *story) {
		s.start(shell("cat a.txt"), write("b.txt", "b"), shell("rm a.txt"), write("c.txt", "c"))
		s.equal("the first ask", s.asked().Consequence.Acts, []tracker.Act{{Kind: command.Write, Names: []string{"b.txt"}}})
		s.allow()
		s.equal("the second ask", s.asked().Consequence.Acts, []tracker.Act{{Kind: command.Delete, Names: []string{"a.txt"}}})
		s.job.SetOptions(tracker.Options{})
		s.allow()
		s.lists(s.ends(tracker.Done).All, "added b.txt", "deleted a.txt", "added c.txt")
	}, inMode(tracker.AskAlways))
}

func proposal(text string) reply {
	return slices.Concat(do(agenttest.Use("Write", agenttest.Input{"file_path": "$PLAN", "content": text})), do(agenttest.Use("ExitPlanMode", nil)))
}

func TestThePlanComesFirst(t *testing.T) {
	withAndWithoutRule(t, files{"a.txt": "a"}, func(s *story) {
		s.start(shell("rm a.txt"), proposal("# Pack"), do(agenttest.Use("ExitPlanMode", nil)), write("b.txt", "b"), shell("sh b.txt"))
		s.equal("a change before the plan", s.asked().Call.Command, "rm a.txt")
		s.deny()
		ask := s.asked()
		s.equal("the plan", []any{ask.Call.Tool, ask.Text}, []any{agent.ToolPlan, "# Pack"})
		s.answer(tracker.Answered{ID: ask.ID, Reason: "Label the boxes"})
		s.allow()
		s.equal("a program after the plan", s.asked().Call.Command, "sh b.txt")
		s.deny()
		s.ends(tracker.Done)
		s.heard("Label the boxes")
		s.holds(files{"a.txt": "a", "b.txt": "b"})
	}, inMode(tracker.PlanFirst))
}

func TestAskingForAPlanInMidJob(t *testing.T) {
	s := newStory(t, nil)
	gate := make(chan struct{})
	s.start(write("a.txt", "a"), think(gate, write("b.txt", "b")))
	s.thinking()
	s.job.SetOptions(tracker.Options{Mode: tracker.PlanFirst})
	s.until("the mode has changed", func(v *job.View) bool { return v.Options.Mode == tracker.PlanFirst })
	close(gate)
	s.deny()
	s.lists(s.ends(tracker.Done).All, "added a.txt")
}

func TestAlwaysSurvivesARestartAndLapsesWithTheScript(t *testing.T) {
	s := newStory(t, files{"make.sh": "echo x >> log"}, needsFence)
	run := unfenced("sh make.sh")
	s.start(run, run)
	ask := s.asked()
	s.equal("what it covers", ask.Consequence.Always.Scripts, []string{"make.sh"})
	s.answer(tracker.Answered{ID: ask.ID, Allowed: true, Always: true})
	s.ends(tracker.Done)
	s.restart()
	s.start(run)
	s.ends(tracker.Done)
	s.holds(files{"make.sh": "echo x >> log", "log": "x\nx\nx\n"})

	other := s.beside(s.NewFolder("other"))
	other.save(files{"make.sh": "echo x >> log"})
	other.refuses(askCase{run, tracker.RiskBeyond})
	s.refuses(askCase{unfenced("sh make.sh more"), tracker.RiskBeyond})
	s.start(shell("echo 'echo y' >> make.sh"), run)
	s.deny()
	s.ends(tracker.Done)
}

func TestAlwaysIsNotOfferedForACommandThatRewritesItsScript(t *testing.T) {
	s := newStory(t, files{"make.sh": "true", "next.txt": "true"})
	s.start(unfenced("cp next.txt make.sh && sh make.sh"))
	s.equal("on offer", s.asked().Consequence.Always, (*tracker.Rule)(nil))
}
