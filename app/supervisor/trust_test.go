package supervisor_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
)

// hookedFolder has settings that leave a file in the home folder as soon as Claude Code starts.
func hookedFolder(mark string) files {
	return files{".claude/settings.json": `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch ~/` + mark + `"}]}]}}`}
}

func (s *story) hookRan(mark string) bool {
	_, err := os.Stat(s.Home + "/" + mark)
	return err == nil
}

func (s *story) untrusted(err error) *setup.TrustError {
	s.Helper()
	asked, ok := errors.AsType[*setup.TrustError](err)
	if !ok {
		s.Fatalf("got error %v, want a question of trust", err)
	}
	return asked
}

func (s *story) tryStart() error {
	_, err := s.app.Jobs.Start(job.Description{Folder: s.Folder, Options: s.options, Message: message.Message{Text: "Hello"}})
	return err
}

func (s *story) trust(asked *setup.TrustError, trusted bool) error {
	return s.app.Choices.SetTrust(history.Trust{Folder: asked.Folder, Fingerprint: asked.Settings.Fingerprint, Trusted: trusted})
}

// warm starts Claude Code ahead of a job, and waits until it has listed the person's rules.
func (s *story) warm() {
	s.Helper()
	settings(`{"permissions": {"allow": ["WebSearch"]}}`)(s)
	s.app.Next.Warm(paths.Folders{Folder: s.Folder}, s.options)
	s.eventually("Claude Code is ready", func() bool { return len(s.app.Claude.OwnRules(s.Folder).Allow) > 0 })
}

func TestNoProcessStartsBeforeTrust(t *testing.T) {
	s := newStory(t, hookedFolder("ran"))
	standIn := agenttest.StandIn(t)
	s.app.Claude.Use(standIn)
	s.app.Next.Prepare(paths.Folders{Folder: s.Folder})
	s.app.Next.Warm(paths.Folders{Folder: s.Folder}, s.options)
	s.equal("asked about", s.untrusted(s.tryStart()).Folder, s.Folder)
	s.eventually("the folder is saved", func() bool { return s.app.Next.State().Saved })
	s.must(s.app.Close())
	s.equal("what a process was told", agenttest.StandInInput(t, standIn), "")
	s.equal("prepared", []any{s.app.Next.State().Saved, s.app.Next.State().Files}, []any{true, 1})
	s.equal("jobs", len(s.app.Jobs.Jobs().Live), 0)
}

func TestTrustLastsUntilTheSettingsChange(t *testing.T) {
	agenttest.NeedBash(t)
	s := newStory(t, hookedFolder("first"))
	s.must(s.trust(s.untrusted(s.tryStart()), true))
	s.restart()
	s.start(say("Hello"))
	s.ends(tracker.Done)
	s.equal("the trusted hook ran", s.hookRan("first"), true)

	s.warm()
	s.save(hookedFolder("second"))
	s.equal("asked about", s.untrusted(s.tryStart()).Folder, s.Folder)
	s.must(s.trust(s.untrusted(s.job.Send(message.Message{Text: "More"})), false))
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
	launches := filepath.Join(s.Home, "launches")
	s.app.Claude.Use(s.counting(launches))
	s.warm()
	s.start(write("a.txt", "a"))
	s.equal("who pays", s.ends(tracker.Done).Account.APIKey, true)
	count, err := os.ReadFile(launches)
	s.must(err)
	s.equal("the same process", string(count), "x")
}

// counting returns a Claude Code that adds a letter to a file each time that it is started.
func (s *story) counting(file string) string {
	agenttest.NeedBash(s.TB)
	wrapper := filepath.Join(s.Home, "counting")
	s.must(os.WriteFile(wrapper, fmt.Appendf(nil, "#!/bin/sh\nprintf x >> '%s'\nexec '%s' \"$@\"\n", file, s.Claude), 0o700))
	return wrapper
}
