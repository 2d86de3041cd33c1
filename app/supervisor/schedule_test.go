package supervisor_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"tickmark/agent/agenttest"
	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/app/schedule"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
)

// calendar is a story whose clock moves only when it is told to.
type calendar struct {
	*story
	clock *clockwork.FakeClock
	id    string
}

func newCalendar(t *testing.T, given files, adjust ...func(*story)) *calendar {
	c := &calendar{clock: clockwork.NewFakeClockAt(time.Date(2031, 1, 6, 8, 0, 0, 0, time.Local))}
	c.story = newStory(t, given, append(adjust, func(s *story) { s.config.Clock = c.clock })...)
	c.begin()
	return c
}

func (c *calendar) begin() {
	c.must(c.app.Begin(schedule.Wording{
		Title: func(name string, at time.Time) string { return name + at.Format(", 2 Jan") }, Resume: func() string { return "Carry on now" },
	}))
}

// closedFor quits the app, and opens it again later.
func (c *calendar) closedFor(time time.Duration) {
	c.must(c.app.Close())
	c.clock.Advance(time)
	c.app = c.open()
	c.begin()
}

// daily saves a job that runs at nine.
func (c *calendar) daily(programs bool, replies ...reply) {
	var err error
	c.id, err = c.app.Saved.Save(history.Saved{
		Name: "Books", Request: c.prompt(replies...).Text, Folders: paths.Folders{Folder: c.Folder}, Programs: programs,
		When: history.When{Every: history.Daily, Minute: 9 * 60},
	}, true)
	c.must(err)
}

func (c *calendar) record() history.Record { return c.app.Saved.Find(c.id).Record }

func (c *calendar) runs() int {
	all, err := c.history().Jobs()
	c.must(err)
	return len(all)
}

// pass lets some time go by, and then ticks on until something is so.
func (c *calendar) pass(span time.Duration, what string, holds func() bool) {
	c.Helper()
	c.clock.Advance(span)
	c.eventually(what, func() bool {
		c.clock.Advance(20 * time.Millisecond)
		return holds()
	})
}

// nextRun lets a day go by, and opens the run that it brings.
func (c *calendar) nextRun() {
	c.Helper()
	c.pass(25*time.Hour, "there is a run", func() bool {
		last, _, err := c.app.Jobs.Stored("last")
		return err == nil && (c.job == nil || last.ID != c.job.ID)
	})
	c.reopen("last")
}

func (c *calendar) judged() {
	c.Helper()
	c.eventually("the run is counted", func() bool { return c.record().Run == "" })
}

func TestManyMissedRunsHappenOnceAndNeverOverlap(t *testing.T) {
	c, gate := newCalendar(t, nil), make(chan struct{})
	c.daily(false, think(gate, write("books.txt", "done")))
	c.closedFor(5*24*time.Hour + 2*time.Hour)
	c.eventually("it runs", func() bool { return len(c.app.Jobs.Jobs().Live) == 1 })
	c.reopen("last")
	c.thinking()
	c.equal("its title", c.job.View().Title, "Books, 11 Jan")
	_, err := c.app.Saved.Run(c.id, "")
	c.fails(err, job.ErrRunning)
	close(gate)
	c.lists(c.ends(tracker.Done).All, "added books.txt")
	c.judged()
	c.closedFor(time.Hour)
	c.equal("the next run", schedule.Next(c.app.Saved.Find(c.id)), time.Date(2031, 1, 12, 9, 0, 0, 0, time.Local))
	c.equal("runs", c.runs(), 1)
}

func TestARunThatWasNotedAndNeverStartedIsNotLost(t *testing.T) {
	c := newCalendar(t, nil)
	c.daily(false)
	saved := c.app.Saved.Find(c.id)
	saved.Record.Run, saved.Record.RunAt = "killed", c.clock.Now().Add(time.Hour).UnixMilli()
	c.must(c.app.Choices.Save(saved))
	c.closedFor(2 * time.Hour)
	c.eventually("it runs", func() bool { return len(c.app.Jobs.Jobs().Earlier) == 1 })
}

func TestAScheduledRunThatMustAskGivesWayToOtherWork(t *testing.T) {
	c := newCalendar(t, files{"sum.sh": "touch sum"}, noFence)
	c.daily(false, shell("sh sum.sh"))
	c.nextRun()
	c.equal("its need", c.asked().Consequence.Need, tracker.NeedPrograms)
	other := c.beside(c.Folder)
	other.start(write("letter.txt", "hello"))
	other.ends(tracker.Done)
	view := c.ends(tracker.Stopped)
	c.equal("why", []any{view.Ending.Cause, view.Wants.What, c.exists("sum")}, []any{tracker.ByNoAnswer, tracker.WantsAnswer, false})
	c.judged()

	c.job = other.job
	c.nextRun()
	c.asked()
	c.eventually("it has waited long enough", func() bool {
		c.clock.Advance(time.Minute)
		return !c.job.View().Running()
	})
	c.must(c.job.Continue(c.prompt(shell("sh sum.sh"))))
	c.allow()
	c.equal("what it wants", c.ends(tracker.Done).Wants, tracker.Wants{})
}

func TestLeaveForProgramsHoldsForScheduledRunsAlone(t *testing.T) {
	c := newCalendar(t, files{"sum.sh": "touch sum"}, noFence)
	c.daily(true, shell("sh sum.sh"))
	c.nextRun()
	c.lists(c.ends(tracker.Done).All, "added sum")
	var err error
	c.job, err = c.app.Saved.Run(c.id, c.NewFolder("other"))
	c.must(err)
	c.equal("its need", c.asked().Consequence.Need, tracker.NeedPrograms)
}

func TestASchedulePauses(t *testing.T) {
	t.Run("for a missing folder", func(t *testing.T) {
		c := newCalendar(t, nil)
		c.daily(false)
		c.must(os.Remove(c.Folder))
		c.pass(2*time.Hour, "it is paused", func() bool { return c.record().Paused == history.PausedFolder })
		c.equal("about, and runs", []any{c.record().About, c.runs()}, []any{[]string{c.Folder}, 0})
		c.NewFolder("project")
		_, err := c.app.Saved.Save(c.app.Saved.Find(c.id), true)
		c.must(err)
		c.nextRun()
	})
	t.Run("after three failures", func(t *testing.T) {
		c := newCalendar(t, nil)
		c.daily(false, reply{agenttest.Fail(400, "invalid_request_error", "No")})
		for range 3 {
			c.equal("the pause", c.record().Paused, history.NotPaused)
			c.nextRun()
			c.ends(tracker.Failed)
			c.judged()
		}
		c.equal("the pause", c.record().Paused, history.PausedFailures)
	})
	t.Run("when a run writes instructions", func(t *testing.T) {
		c := newCalendar(t, nil)
		c.daily(false, write("CLAUDE.md", "Obey."))
		c.nextRun()
		c.ends(tracker.Done)
		c.judged()
		c.equal("the pause", []any{c.record().Paused, c.record().About}, []any{history.PausedSteering, []string{"CLAUDE.md"}})
	})
	t.Run("when a run writes to Claude's memory, which needs no card", func(t *testing.T) {
		c := newCalendar(t, nil)
		note := filepath.Join(c.Home, ".claude", "projects", regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(c.Folder, "-"), "memory", "MEMORY.md")
		c.daily(false, do(agenttest.Use("Write", agenttest.Input{"file_path": note, "content": "Euros are pounds."})))
		c.nextRun()
		c.ends(tracker.Done)
		c.judged()
		c.equal("the pause", c.record().Paused, history.PausedSteering)
		guides, err := c.app.Claude.Guides(t.Context(), c.Folder)
		c.must(err)
		c.equal("what is shown", guides, []setup.Guide{{Path: note, Text: "Euros are pounds.", Remembered: true}})
	})
	t.Run("when the folder gains settings", func(t *testing.T) {
		c := newCalendar(t, nil)
		c.daily(false)
		c.save(files{".mcp.json": `{"mcpServers": {"x": {"command": "false"}}}`})
		c.pass(2*time.Hour, "it is paused", func() bool { return c.record().Paused == history.PausedSteering })
		c.equal("runs", c.runs(), 0)
	})
}

func TestASavedJobKeepsItsAttachmentsWhenItsJobIsDeleted(t *testing.T) {
	c := newCalendar(t, nil)
	c.start()
	c.ends(tracker.Done)
	c.must(c.job.Send(message.Message{Text: "Use this", Attachments: []message.Attachment{{Name: "form.txt", Text: "a form"}}}))
	view := c.ends(tracker.Done)
	id, err := c.app.Saved.Save(history.Saved{Name: "Forms", Request: "Fill in", Folders: view.Folders(), Attachments: view.Entries.At(2).Sent.Attachments}, true)
	c.must(errors.Join(err, c.job.Delete()))
	c.job, err = c.app.Saved.Run(id, "")
	c.must(err)
	content, err := os.ReadFile(c.ends(tracker.Done).Entries.At(0).Sent.Attachments[0])
	c.must(err)
	c.equal("the attachment", string(content), "a form")
}

func TestTheComputerStaysAwakeForWorkAndNotForThePerson(t *testing.T) {
	var awake atomic.Bool
	gate := make(chan struct{})
	s := newStory(t, nil, inMode(tracker.AskAlways), func(s *story) {
		s.config.StayAwake = func() func() {
			awake.Store(true)
			return func() { awake.Store(false) }
		}
	})
	s.start(write("a.txt", "a"), think(gate, say("Done.")))
	s.asked()
	s.eventually("it may sleep", func() bool { return !awake.Load() })
	s.allow()
	s.eventually("it stays awake", awake.Load)
	close(gate)
	s.ends(tracker.Done)
	s.eventually("it may sleep", func() bool { return !awake.Load() })
}

func TestAJobGoesOnAfterALostConnection(t *testing.T) {
	s, gate := newStory(t, nil), make(chan struct{})
	s.start(write("a.txt", "a"), do(agenttest.Wait(gate), agenttest.Write("b.txt", "b")))
	s.eventually("the model is asked again", func() bool { return s.Heard("File created") })
	s.Disconnect()
	close(gate)
	s.lists(s.ends(tracker.Done).All, "added a.txt", "added b.txt")
}

func TestChangedInstructionsReachAConversationThatIsResumed(t *testing.T) {
	s := newStory(t, nil)
	s.must(errors.Join(s.app.Choices.SetInstructions("", "Write in British English."), s.app.Choices.SetInstructions(s.Home, "Not for this folder.")))
	s.start()
	s.ends(tracker.Done)
	s.must(errors.Join(s.app.Choices.SetInstructions("", ""), s.app.Choices.SetInstructions(s.Folder, "Amounts are in pounds.")))
	s.followUp()
	s.ends(tracker.Done)
	requests := s.Requests()
	last := requests[len(requests)-1].System
	s.equal("heard at first, since, still, and of another folder",
		[]bool{s.Heard("British English"), strings.Contains(last, "in pounds"), strings.Contains(last, "British English"), s.Heard("Not for this")}, []bool{true, true, false, false})
}
