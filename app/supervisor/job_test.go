package supervisor_test

import (
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/tracker"
	"tickmark/tracker/command"
)

func TestWebsiteFromStartToUndo(t *testing.T) {
	s := newStory(t, nil)
	s.start(agenttest.Scenario(t, "website").Replies["static website"])
	view := s.ends(tracker.Done)
	s.equal("counts", view.Counts, tracker.Counts{Done: 3, Total: 3})
	s.lists(s.receipt(1).Changes, "added style.css")
	s.lists(s.receipt(2).Changes, "added index.html")
	s.lists(s.receipt(3).Changes, "added about.html")

	s.followUp(plan("Add a menu"), task(4, write("menu.html", "Buns")))
	s.ends(tracker.Done)
	s.lists(s.receipt(4).Changes, "added menu.html")

	s.restart()
	s.equal("listed", s.app.Jobs.Jobs().Earlier[0].Done, 4)
	s.goBack(s.before(2))
	s.holds(files{"style.css": "body { font-family: sans-serif; }\n"})
	s.goBack(wholeJob)
	s.holds(files{})
	s.ends(tracker.Undone)
}

func TestAProgramOutsideTheFenceWaitsForApproval(t *testing.T) {
	s := newStory(t, files{"make.sh": "echo made > made.txt"}, needsFence)
	s.start(plan("Make"), task(1, unfenced("sh make.sh"), unfenced("sh make.sh again")))
	ask := s.asked()
	s.equal("the ask's task", ask.Owner, s.key(1))
	s.equal("act", ask.Consequence.Acts[0].Kind, command.Program)
	s.equal("risk", ask.Consequence.Risk, tracker.RiskBeyond)
	s.equal("ran early", s.exists("made.txt"), false)
	s.allow()
	s.answer(tracker.Answered{ID: s.asked().ID, Reason: "Once is enough"})
	s.ends(tracker.Done)
	s.heard("Once is enough")
	s.lists(s.receipt(1).Changes, "added made.txt")
	s.equal("declined", s.receipt(1).Declined, 1)
	s.equal("ran a program", s.receipt(1).RanProgram, true)
}

func TestStopThenContinue(t *testing.T) {
	s := newStory(t, nil)
	s.start(plan("Write"), task(1, write("a.txt", "a"), think(make(chan struct{}), write("never.txt", ""))))
	s.thinking()
	s.equal("cause", s.stop().Ending.Cause, tracker.ByStop)
	s.must(s.job.Continue(s.prompt(write("b.txt", "b"), mark(1, "completed"))))
	s.ends(tracker.Done)
	s.lists(s.receipt(1).Changes, "added a.txt", "added b.txt")
}
