//go:build unix

package apptest_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

// withoutClaude opens the app with no Claude Code, and an installer that runs a script.
func withoutClaude(t *testing.T, installer func(*apptest.Story) string) *apptest.Story {
	t.Helper()
	s := apptest.NewStory(t, script{"Say hello": {do(say("Hello!"))}})
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "#!/bin/sh\n"+installer(s)) }))
	t.Cleanup(mock.Close)
	// The story's own copy comes before any that the machine may have.
	agenttest.WriteFiles(t, s.Home, files{".bash_profile": `PATH="$HOME/.local/bin:/usr/bin:/bin"`})
	s.Setenv("PATH", filepath.Join(s.Home, ".local/bin")+":/usr/bin:/bin")
	s.Claude, s.Config.System.Installer = filepath.Join(s.Home, "nowhere"), mock.URL
	s.Open()
	s.See("Claude Code could not be found")
	return s
}

func TestInstallingClaudeCodeLeadsOnToTheJob(t *testing.T) {
	s := withoutClaude(t, func(s *apptest.Story) string {
		return fmt.Sprintf("mkdir -p ~/.local/bin && ln -s '%s' ~/.local/bin/claude", s.Rig.Claude)
	})
	s.ChooseFolder(s.Folder)
	s.Start("Say hello")
	s.See("Close")
	s.Click("Install Claude Code")
	s.See("Anthropic's official installer")
	s.Click("Install")
	s.See("· done ·", "Hello!")
}

func TestAFailedInstallationSaysWhy(t *testing.T) {
	s := withoutClaude(t, func(*apptest.Story) string { return "echo no room at the inn; exit 1" })
	s.Click("Install Claude Code")
	s.Click("Install")
	s.See("Try again")
	s.Click("Details")
	s.See("no room at the inn")
}

func TestLocatingClaudeCodeIsRemembered(t *testing.T) {
	s := withoutClaude(t, func(*apptest.Story) string { return "" })
	s.Picks = []string{s.Rig.Claude}
	s.Click("Locate it…")
	s.See("Billed to an API key")
	s.SeeNo("could not be found")
	s.Claude = ""
	s.Open()
	s.Menu("Settings…")
	s.See(s.Rig.Claude)
}

// wrapper returns a Claude Code that runs some shell code first, for what the real one cannot do offline.
func wrapper(t *testing.T, s *apptest.Story, code string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "claude")
	if err := os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\n%s\nexec '%s' \"$@\"\n", code, s.Rig.Claude), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnOldClaudeCodeIsOfferedItsOwnUpdate(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Claude = wrapper(t, s, `case "$1" in
		update) touch ~/updated; exit ;;
		--version) [ -e ~/updated ] || { echo '1.0.3 (Claude Code)'; exit; } ;;
	esac`)
	s.Open()
	s.Click("Update Claude Code")
	s.See("Billed to an API key")
	s.SeeNo("needs an update")
}

func TestSigningInMidJobLeadsBackToTheJob(t *testing.T) {
	s := apptest.NewStory(t, script{"where you left": {do(say("Hello at last."))}})
	s.Setenv("ANTHROPIC_API_KEY", "")
	s.Claude = wrapper(t, s, `if [ "$1 $2" = "auth login" ]; then
		echo "If the browser didn't open, visit: https://sign-in.example/authorize?state=1"; read -r code; echo "$code" > ~/code; exit
	fi
	[ -e ~/code ] && export ANTHROPIC_API_KEY=dummy`)
	s.Open()
	s.See("Sign in to Claude Code", "Signed out")
	s.ChooseFolder(s.Folder)
	s.Start("Say hello")
	s.See("You are signed out of Claude Code")
	s.Click("Sign in")
	s.See("https://sign-in.example/authorize?state=1")
	s.Menu("Go to what needs me")
	s.Type("abc#123")
	s.Click("Use this code")
	s.See("Hello at last.")
}

func TestTheAccountIsCheckedAgainWhenItMayHaveChanged(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Setenv("ANTHROPIC_API_KEY", "")
	s.Claude = wrapper(t, s, `[ -e ~/key ] && export ANTHROPIC_API_KEY=dummy`)
	s.Open()
	s.See("Sign in to Claude Code")
	agenttest.WriteFiles(t, s.Home, files{"key": ""})
	s.App.SetInFront(true)
	s.See("Billed to an API key")

	if err := os.Remove(filepath.Join(s.Home, "key")); err != nil {
		t.Fatal(err)
	}
	s.ChooseFolder(s.Folder)
	s.Start("Say hello")
	s.See("You are signed out of Claude Code", "Signed out")
}
