package setup

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"tickmark/agent"
)

const (
	nativeShim = "@ECHO off\r\nCALL :find_dp0\r\n\"%dp0%\\node_modules\\@anthropic-ai\\claude-code\\bin\\claude.exe\"   %*\r\n"
	scriptShim = "IF EXIST \"%dp0%\\node.exe\" (\r\n)\r\n\"%_prog%\"  \"%dp0%\\node_modules\\@anthropic-ai\\claude-code\\cli.js\" %*\r\n"
	npmPackage = "node_modules/@anthropic-ai/claude-code/"
)

// desktop returns an empty computer, as an app started from its desktop sees it.
func desktop(t *testing.T, goos string) system {
	t.Helper()
	if goos != "windows" {
		needUnix(t)
	}
	root := filepath.Join(t.TempDir(), "Café [2026] (コピー)")
	env := []string{"HOME=" + root + "/me", "PATH=" + root + "/bin"}
	if goos == "windows" {
		env = []string{
			"UserProfile=" + root + "/me", "LocalAppData=" + root + "/local", "AppData=" + root + "/roaming",
			"ProgramFiles=" + root + "/programs", "SystemRoot=" + root + "/windows",
			"Path=" + root + `/local/Microsoft/WindowsApps;;"` + root + `/bin"`,
		}
	}
	return system{goos: goos, root: root, env: env}
}

func (s system) wantFound(t *testing.T, chosen, path string, args ...string) {
	t.Helper()
	if got, err := s.find(chosen); err != nil || !reflect.DeepEqual(got, agent.Program{Path: path, Args: args}) {
		t.Errorf("%s, %q: got %v, %v; want %s %v", s.goos, chosen, got, err, path, args)
	}
}

func (s system) wantError(t *testing.T, chosen string, want error) {
	t.Helper()
	if got, err := s.find(chosen); !errors.Is(err, want) {
		t.Errorf("%s, %q: got %v, %v; want %v", s.goos, chosen, got, err, want)
	}
}

func TestUsualPlacesAreFoundWithABarePath(t *testing.T) {
	// Each place is preferred to those before it.
	for goos, places := range map[string][]string{
		"linux": {
			"me/.volta/bin/claude", "me/.nvm/versions/node/v9.11.2/bin/claude", "me/.nvm/versions/node/v22.1.0/bin/claude",
			"me/.npm-global/bin/claude", "usr/local/bin/claude", "home/linuxbrew/.linuxbrew/bin/claude", "me/.local/bin/claude", "bin/claude",
		},
		"darwin": {
			"me/Library/pnpm/claude", "me/.nvm/versions/node/v22.1.0/bin/claude", "me/.claude/local/claude",
			"usr/local/bin/claude", "opt/homebrew/bin/claude", "me/.local/bin/claude", "bin/claude",
		},
		"windows": {
			"me/scoop/shims/claude.exe", "local/Microsoft/WinGet/Packages/Anthropic.ClaudeCode_Microsoft.Winget.Source_8wekyb3d8bbwe/claude.exe",
			"local/Microsoft/WinGet/Links/claude.exe", "me/.local/bin/claude.exe", "bin/claude.exe",
		},
	} {
		t.Run(goos, func(t *testing.T) {
			s := desktop(t, goos)
			s.wantError(t, "", ErrMissing)
			for _, place := range places {
				s.wantFound(t, "", put(t, s.root, place, "program"))
			}
		})
	}
}

func TestTheChatAppIsPassedOver(t *testing.T) {
	s := desktop(t, "windows")
	alias := put(t, s.root, "local/Microsoft/WindowsApps/claude.exe", "chat")
	s.wantError(t, "", ErrMissing)
	s.wantError(t, alias, ErrChatApp)
	s.wantError(t, put(t, s.root, "local/AnthropicClaude/claude.exe", "chat"), ErrChatApp)
	s.wantFound(t, "", put(t, s.root, "me/.local/bin/claude.exe", "program"))

	mac := desktop(t, "darwin")
	mac.wantError(t, put(t, mac.root, "Applications/Claude.app/Contents/MacOS/Claude", "chat"), ErrChatApp)
	mac.wantError(t, mac.root+"/Applications/Claude.app", ErrChatApp)
}

func TestNothingGoesThroughCmd(t *testing.T) {
	s := desktop(t, "windows")
	bare := put(t, s.root, "roaming/npm/claude", "#!/bin/sh")
	shim := put(t, s.root, "roaming/npm/claude.cmd", "something else %*")
	s.wantError(t, "", ErrMissing)

	put(t, s.root, "roaming/npm/claude.cmd", scriptShim)
	script := put(t, s.root, "roaming/npm/"+npmPackage+"cli.js", "script")
	s.wantError(t, "", ErrMissing)
	s.wantFound(t, "", put(t, s.root, "programs/nodejs/node.exe", "node"), script)

	put(t, s.root, "roaming/npm/claude.cmd", nativeShim)
	native := put(t, s.root, "roaming/npm/"+npmPackage+"bin/claude.exe", "MZ")
	for _, chosen := range []string{"", shim, bare, bare + ".ps1", filepath.Dir(shim)} {
		s.wantFound(t, chosen, native)
	}
}

func TestNpmOnUnix(t *testing.T) {
	s := desktop(t, "linux")
	prefix := filepath.Join(s.root, "me/.nvm/versions/node/v22.1.0")
	node, link := put(t, prefix, "bin/node", "node"), filepath.Join(prefix, "bin/claude")
	install := func(name, content string) {
		_ = os.Remove(link)
		if err := os.Symlink(put(t, prefix, "lib/"+npmPackage+name, content), link); err != nil {
			t.Fatal(err)
		}
	}
	install("cli.js", "#!/usr/bin/env node")
	s.wantFound(t, "", node, link)
	install("bin/claude.exe", "\x7fELF")
	s.wantFound(t, "", link)

	install("bin/claude.exe", `echo "the install script was skipped"`)
	s.wantError(t, "", ErrMissing)
	native, _ := filepath.EvalSymlinks(put(t, prefix, "lib/"+npmPackage+"node_modules/@anthropic-ai/claude-code-linux-x64/claude", "\x7fELF"))
	s.wantFound(t, "", native)
}

func TestTheChosenProgramWins(t *testing.T) {
	for _, goos := range []string{"windows", "linux"} {
		s := desktop(t, goos)
		name := s.executable("claude")
		usual, mine := put(t, s.root, "bin/"+name, "program"), put(t, s.root, "me/my tools/"+name, "program")
		for _, chosen := range []string{mine, strings.TrimSuffix(mine, ".exe"), filepath.Dir(mine)} {
			s.wantFound(t, chosen, mine)
		}
		s.wantFound(t, "claude", usual)
		if _, err := s.find(filepath.Join(s.root, "gone", name)); !errors.Is(err, ErrMissing) || !strings.Contains(err.Error(), "gone") {
			t.Errorf("a choice that is not there: %v", err)
		}
	}
}

func TestTheWorkingFolderAndOurOwnEnvironmentAreIgnored(t *testing.T) {
	s := desktop(t, runtime.GOOS)
	for _, folder := range []string{".", "bin", ".local/bin"} {
		put(t, s.root, "project/"+folder+"/"+s.executable("claude"), "planted")
	}
	project := filepath.Join(s.root, "project")
	t.Chdir(project)
	for _, name := range []string{"PATH", "HOME", "USERPROFILE"} {
		t.Setenv(name, project)
	}
	s.env = []string{"PATH=" + strings.Join([]string{".", "", "bin"}, string(os.PathListSeparator))}
	for _, chosen := range []string{"", "claude", "./claude", "bin/claude"} {
		s.wantError(t, chosen, ErrMissing)
	}
}
