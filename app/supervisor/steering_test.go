package supervisor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
)

func (s *story) lastFromPerson() (last *tracker.Entry) {
	for entry := range s.job.View().Entries.All() {
		if entry.Kind == tracker.FromPerson {
			last = entry
		}
	}
	return last
}

// told counts how often text is in the conversation that the model last saw.
func (s *story) told(text string) int {
	requests := s.Requests()
	return strings.Count(requests[len(requests)-1].Text, text)
}

func TestAMessageWaitsUntilClaudeTakesIt(t *testing.T) {
	s := newStory(t, nil)
	gate := make(chan struct{})
	s.start(think(gate, write("a.txt", "a")))
	s.thinking()
	s.must(s.job.Send(message.Message{Text: "Make it blue"}))
	s.equal("before", s.lastFromPerson().State, tracker.Underway)
	close(gate)
	s.ends(tracker.Done)
	s.equal("after", s.lastFromPerson().State, tracker.Succeeded)
	s.equal("told", s.told("Make it blue"), 1)
}

func TestSkipAndAddStandUntilClaudeConfirmsThem(t *testing.T) {
	s := newStory(t, nil)
	first, second := make(chan struct{}), make(chan struct{})
	s.On("Buy flour", append(think(second, mark(2, "deleted")), append(plan("Buy flour"), task(3)...)...)...)
	s.start(plan("Bake", "Sweep"), task(1), think(first, say("Next.")))
	s.thinking()
	s.must(s.job.Send(message.Message{Text: "Skip it", Skip: s.key(2)}))
	s.must(s.job.Send(message.Message{Text: "Add it", Add: "Buy flour"}))
	close(first)
	s.eventually("the model has both", func() bool { return s.Heard(`skip task #2, "Sweep"`) && s.Heard("Buy flour") })
	s.equal("requests", len(s.job.View().Wishes), 2)
	close(second)
	view := s.ends(tracker.Done)
	s.equal("requests", len(view.Wishes), 0)
	s.equal("counts", view.Counts, tracker.Counts{Done: 2, Total: 2, Dropped: 1})
}

func TestPauseHoldsTheNextTask(t *testing.T) {
	s := newStory(t, nil)
	gate := make(chan struct{})
	s.start(plan("One", "Two"), mark(1, "in_progress"), think(gate, write("one.txt", "1")),
		do(agenttest.Update("1", "completed"), agenttest.Update("2", "in_progress"), agenttest.Write("two.txt", "2")), mark(2, "completed"))
	s.thinking()
	s.job.Pause(true)
	s.until("the pause is asked for", func(v *job.View) bool { return v.PauseAsked })
	close(gate)
	s.until("it is paused", func(v *job.View) bool { return v.Hold == tracker.HeldByPause })
	s.holds(files{"one.txt": "1"})
	s.save(files{"mine.txt": "m"})
	s.job.Pause(false)
	s.lists(s.ends(tracker.Done).Foreign, "added mine.txt")
	s.lists(s.receipt(2).Changes, "added two.txt")
}

func TestEachReminderComesOnce(t *testing.T) {
	s := newStory(t, nil)
	s.start(write("a.txt", "a"), write("b.txt", "b"), plan("Forgotten"), say("Bye"), say("Still bye"))
	s.equal("closing", s.ends(tracker.Unfinished).Closing, "Bye\n\nStill bye")
	s.equal("reminders of no task", s.told("changing files while no task is in progress"), 1)
	s.equal("requests", len(s.Requests()), 5)
	s.heard("still open.\n- #1 Forgotten")

	s.followUp(say("Only chatting"))
	s.equal("closing", s.ends(tracker.Unfinished).Closing, "Only chatting")
}

func TestLimitsEndTheJobUntilContinue(t *testing.T) {
	for cause, limits := range map[tracker.Cause]tracker.Limits{
		tracker.ByTurnLimit: {Turns: 4}, tracker.ByMoneyLimit: {USD: 0.04}, tracker.ByTimeLimit: {Seconds: 4},
	} {
		t.Run(string(cause), func(t *testing.T) {
			s := newStory(t, nil, func(s *story) { s.options.Limits = limits })
			look := shell("ls")
			s.start(plan("Long"), mark(1, "in_progress"), look, look, look, look, think(make(chan struct{}), say("Never")))
			view := s.ends(tracker.Limit)
			s.equal("cause", view.Ending.Cause, cause)
			s.equal("reminded", s.Heard("still open"), false)
			s.options.Limits.Seconds = 0
			s.job.SetOptions(s.options)
			s.must(s.job.Continue(s.prompt(mark(1, "completed"))))
			s.equal("the cost goes on", s.ends(tracker.Done).USD > view.USD, true)
		})
	}
}

func TestAttachmentsAreReadWithoutAQuestion(t *testing.T) {
	s := newStory(t, nil, settings(`{"permissions": {"deny": ["WebFetch"]}}`))
	gate, picture := make(chan struct{}), filepath.Join(s.Home, "Logo (1).png")
	s.must(os.WriteFile(picture, []byte(photo(t, 9)), 0o600))
	m := s.prompt(think(gate, say("Thanks")))
	m.Attachments = []message.Attachment{{Name: "Logo (1).png", Path: picture}, {Name: "Pasted.txt", Text: "Rye costs 4"}}
	var err error
	s.job, err = s.app.Jobs.Start(job.Description{Folder: s.Folder, Options: s.options, Message: m})
	s.must(err)
	s.must(os.Remove(picture))
	copies := s.lastFromPerson().Sent.Attachments
	close(gate)
	s.ends(tracker.Done)
	s.heard(copies[0])

	s.followUp(read(copies[0]), read(copies[1]), shell("cp '"+copies[0]+"' logo.png"))
	view := s.ends(tracker.Done)
	for entry := range view.Entries.All() {
		s.equal("the state of an entry", entry.State, tracker.Succeeded)
	}
	s.heard("Rye costs 4")
	s.lists(view.All, "added logo.png")
	s.fails(s.job.Send(message.Message{Attachments: []message.Attachment{{Name: "Home", Path: s.Home}}}), message.ErrNotAttachable)
	s.fails(s.job.Send(message.Message{Text: " \n"}), message.ErrEmpty)
}
