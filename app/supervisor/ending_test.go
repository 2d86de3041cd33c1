package supervisor_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/undo"
)

// lingering is a command that says who it is and never ends.
const lingering = `sh -c 'echo $$ > "$TMPDIR/pid"; exec sleep 600'`

func (s *story) lingerer() (pid int) {
	s.Helper()
	s.eventually("the command runs", func() bool {
		text, _ := os.ReadFile(s.inScratch("pid"))
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid != 0
	})
	return pid
}

// nameClaude is a command that writes down the id of Claude Code's process.
const nameClaude = "echo $PPID > claude.pid"

func (s *story) claudesID() int {
	s.Helper()
	text, err := os.ReadFile(s.path("claude.pid"))
	s.must(err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	s.must(err)
	return pid
}

func TestStopEndsEveryKindOfCommand(t *testing.T) {
	for name, call := range map[string]reply{
		"foreground": shell("rm a.txt; " + lingering),
		"background": background("rm a.txt; " + lingering),
		"detached":   shell("rm a.txt; nohup " + lingering + " > /dev/null 2>&1 &"),
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, files{"a.txt": "a"}, allowShell)
			s.start(plan("Serve"), mark(1, "in_progress"), call, think(make(chan struct{}), say("Never")))
			pid := s.lingerer()
			s.equal("work", len(s.stop().Work), 0)
			s.equal("alive", agenttest.Alive(pid), false)
			s.lists(s.receipt(1).Changes, "deleted a.txt")
			s.equal("reminded", s.Heard("still open"), false)
		})
	}
}

func TestWhatAnEndedJobLeftRunningCanStillBeEnded(t *testing.T) {
	for name, end := range map[string]func(*story){
		"stop":       func(s *story) { s.job.Stop() },
		"going back": func(s *story) { s.goBack(wholeJob) },
		"quitting":   func(s *story) { s.must(s.app.Close()) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, files{"a.txt": "a"}, allowShell, func(s *story) { s.config.IdleAfter = time.Millisecond })
			s.start(shell(nameClaude), shell("rm a.txt; nohup "+lingering+" > /dev/null 2>&1 &"))
			pid := s.lingerer()
			s.ends(tracker.Done)
			s.job.Release()
			s.eventually("the job gives up its process", func() bool { return !agenttest.Alive(s.claudesID()) })
			s.equal("alive", agenttest.Alive(pid), true)
			s.reopen(s.job.ID)
			end(s)
			s.eventually("the program ends", func() bool { return !agenttest.Alive(pid) })
		})
	}
}

func TestStopWhileAnAskWaitsOrAtOnce(t *testing.T) {
	s := newStory(t, files{"a.txt": "a"}, inMode(tracker.AskAlways))
	s.start(shell("rm a.txt"))
	s.stop()
	s.start(shell("rm a.txt"))
	ask := s.asked()
	s.job.Stop()
	s.job.Answer(tracker.Answered{ID: ask.ID, Allowed: true})
	s.followUp(say("Back again"))
	s.equal("closing", s.ends(tracker.Done).Closing, "Back again")
	s.holds(files{"a.txt": "a"})
}

func TestCloseStopsAndStoresEverything(t *testing.T) {
	s := newStory(t, files{"a.txt": "a"}, allowShell)
	s.start(plan("Serve"), task(1, shell("rm a.txt; "+lingering)))
	pid := s.lingerer()
	queued := s.beside(s.Folder)
	queued.start(write("never.txt", ""))
	s.must(s.app.Close())
	s.equal("alive", agenttest.Alive(pid), false)
	s.fails(s.job.Send(message.Message{Text: "More"}), job.ErrClosed)

	s.restart()
	s.equal("cause", s.ends(tracker.Stopped).Ending.Cause, tracker.ByClosing)
	s.lists(s.receipt(1).Changes, "deleted a.txt")
	s.reopen(queued.job.ID)
	s.ends(tracker.Stopped)
	s.holds(files{})
}

// actAsHost is an app that starts one job, and waits to be killed.
func actAsHost(args []string) error {
	app, err := backend.Open(backend.Config{Data: args[0], Home: args[1], Env: os.Environ()})
	if err != nil {
		return err
	}
	app.Claude.Use(args[2])
	if _, err = app.Jobs.Start(job.Description{Folder: args[3], Message: message.Message{Text: args[4]}}); err == nil {
		_, err = io.Copy(io.Discard, os.Stdin)
	}
	return errors.Join(err, app.Close())
}

// startHost runs a job in another process, and returns what kills that.
func (s *story) startHost(replies ...reply) (kill func()) {
	s.Helper()
	self, err := os.Executable()
	s.must(err)
	host := exec.Command(self, "host", s.config.Data, s.Home, s.Claude, s.Folder, s.prompt(replies...).Text)
	host.Env, host.Stderr = s.Env, os.Stderr
	_, err = host.StdinPipe()
	s.must(errors.Join(err, host.Start()))
	kill = func() { _, _ = host.Process.Kill(), host.Wait() }
	s.Cleanup(kill)
	return kill
}

func TestWhatAKilledHostsCommandDeletedComesBack(t *testing.T) {
	s := newStory(t, files{"photos/a.jpg": "A", "tidy.sh": "rm -rf photos; touch half.txt; " + lingering}, allowShell)
	kill := s.startHost(plan("Write", "Tidy"), task(1, write("a.txt", "a")), task(2, shell("sh tidy.sh")))
	pid := s.lingerer()
	kill()
	s.eventually("the command is gone", func() bool { return !agenttest.Alive(pid) })
	_, stored, err := s.app.Jobs.Stored("last")
	s.must(err)
	s.equal("as reported", stored.Outcome, tracker.Stopped)

	// An hour later, the person saves one file and drags in an old one.
	s.save(files{"later.txt": "l", "old.jpg": "o"})
	for name, offset := range map[string]time.Duration{"later.txt": time.Hour, "": time.Hour, "old.jpg": -time.Hour} {
		s.must(os.Chtimes(s.path(name), time.Time{}, time.Now().Add(offset)))
	}
	// The app is closed at once, and the job taken up at once, with no wait for the catching up.
	s.must(s.app.Jobs.LoadJobs())
	s.restart()
	s.reopen("last")
	view := s.ends(tracker.Stopped)
	s.equal("as it was", []any{view.Ending.Cause, view.Counts.Done}, []any{tracker.ByClosing, 1})
	s.followUp(mark(2, "completed"))
	s.ends(tracker.Done)
	s.lists(s.receipt(2).Changes, "deleted photos/a.jpg", "added half.txt")
	// The folder's date no longer tells who deleted the photo, so it only comes back if the person says so.
	_, err = s.job.GoBack(s.before(2), undo.Choices{Doubted: undo.NotMine, Overwrite: map[string]bool{"photos/a.jpg": true}})
	s.must(err)
	s.holds(files{"photos/a.jpg": "A", "tidy.sh": "rm -rf photos; touch half.txt; " + lingering, "a.txt": "a", "later.txt": "l", "old.jpg": "o"})
}

func TestAHostKilledWhileClaudeThinksClaimsNothing(t *testing.T) {
	s := newStory(t, files{"a.txt": "a", "b.txt": "b"})
	kill := s.startHost(plan("Tidy"), task(1, shell("rm a.txt")), think(make(chan struct{}), say("Never")))
	s.eventually("the model thinks", func() bool {
		_, stored, err := s.app.Jobs.Stored("last")
		return err == nil && stored.Closing == thought
	})
	s.save(files{"b.txt": "mine"})
	kill()
	s.reopen("last")
	s.goBack(wholeJob)
	s.holds(files{"a.txt": "a", "b.txt": "mine"})
}
