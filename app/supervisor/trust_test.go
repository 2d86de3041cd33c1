package supervisor

import (
	"errors"
	"os"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/tracker"
)

// hookedFolder has settings that leave a file in the home folder as soon as Claude Code starts.
func hookedFolder(mark string) files {
	return files{".claude/settings.json": `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch ~/` + mark + `"}]}]}}`}
}

func (s *story) hookRan(mark string) bool {
	_, err := os.Stat(s.Home + "/" + mark)
	return err == nil
}

func (s *story) untrusted(err error) *TrustError {
	s.Helper()
	asked, ok := errors.AsType[*TrustError](err)
	if !ok {
		s.Fatalf("got error %v, want a question of trust", err)
	}
	return asked
}

func (s *story) tryStart() error {
	_, err := s.sup.Start(s.Folder, s.options, Message{Text: "Hello"})
	return err
}

// warm starts Claude Code ahead of a job, and waits until it is ready.
func (s *story) warm() *warm {
	s.Helper()
	s.sup.claude.mu.Lock()
	s.sup.claude.readiness.Models = nil
	s.sup.claude.mu.Unlock()
	s.sup.Warm(s.Folder, s.options)
	s.eventually("Claude Code is ready", func() bool { return len(s.sup.Readiness().Models) > 0 })
	s.sup.preparer.mu.Lock()
	defer s.sup.preparer.mu.Unlock()
	return s.sup.preparer.warm
}

func TestNoProcessStartsBeforeTrust(t *testing.T) {
	s := newStory(t, hookedFolder("ran"))
	standIn := agenttest.StandIn(t)
	s.sup.UseClaude(standIn)
	s.sup.Prepare(s.Folder)
	s.sup.Warm(s.Folder, s.options)
	s.equal("asked about", s.untrusted(s.tryStart()).Folder, s.Folder)
	s.sup.working.Wait()
	s.equal("what a process was told", agenttest.StandInInput(t, standIn), "")
	s.equal("prepared", []any{s.sup.Preparation().Saved, s.sup.Preparation().Files}, []any{true, 1})
	s.equal("jobs", len(s.sup.Jobs().Live), 0)
}

func TestTrustLastsUntilTheSettingsChange(t *testing.T) {
	agenttest.NeedBash(t)
	s := newStory(t, hookedFolder("first"))
	s.must(s.sup.Trust(s.untrusted(s.tryStart()), true))
	s.restart()
	s.start(say("Hello"))
	s.ends(tracker.Done)
	s.equal("the trusted hook ran", s.hookRan("first"), true)

	s.warm()
	s.save(hookedFolder("second"))
	s.equal("asked about", s.untrusted(s.tryStart()).Folder, s.Folder)
	s.must(s.sup.Trust(s.untrusted(s.job.Send(Message{Text: "More"})), false))
	s.followUp(write("a.txt", "a"))
	s.ends(tracker.Done)
	s.start(write("b.txt", "b"))
	s.ends(tracker.Done)
	s.equal("the declined hook ran", s.hookRan("second"), false)
}

func TestSettingsThatAppearWhileAJobIsQueuedAreLeftOut(t *testing.T) {
	s := newStory(t, nil)
	s.start(think(make(chan struct{}), say("Never")))
	s.thinking()
	queued := s.beside(s.Folder)
	queued.start(say("Hello"))
	s.save(hookedFolder("ran"))
	s.stop()
	queued.ends(tracker.Done)
	s.equal("the hook ran", s.hookRan("ran"), false)
}

func TestAJobTakesTheWarmProcess(t *testing.T) {
	s := newStory(t, nil)
	warm := s.warm()
	s.start(write("a.txt", "a"))
	s.equal("who pays", s.ends(tracker.Done).Account.APIKey, true)
	s.equal("the same process", s.process().session == warm.session, true)
}
