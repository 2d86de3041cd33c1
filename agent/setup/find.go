package setup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tickmark/agent"
	"tickmark/agent/process"
)

var (
	// ErrMissing means that no Claude Code was found. Every error of Find wraps it.
	ErrMissing = errors.New("found no Claude Code")
	// ErrChatApp means that the chosen program is the Claude chat app.
	ErrChatApp = fmt.Errorf("%w, only the Claude chat app", ErrMissing)
)

// chatApp matches where the chat app lives. Its program has the same name, and
// would open a window if it were asked for its version.
var chatApp = regexp.MustCompile(`(?i)/(WindowsApps|AnthropicClaude)(/|$)|/Claude\.app(/?$|/Contents/MacOS/)`)

func specOf(p agent.Program, env []string, args ...string) process.Spec {
	return process.Spec{Path: p.Path, Args: slices.Concat(p.Args, args), Env: env}
}

// Find locates Claude Code without running anything, going by env alone.
//
// If chosen is not empty, nothing else is considered. It is a full path to the
// program or its folder, or a bare name to look up. Otherwise Find tries PATH and
// then the places that installers use. It never looks in the working folder.
func Find(chosen string, env []string) (agent.Program, error) { return thisSystem(env).find(chosen) }

func (s system) find(chosen string) (agent.Program, error) {
	switch {
	case chosen == "":
		return s.search(s.everywhere(), "claude")
	case !strings.ContainsAny(chosen, `/\`):
		return s.search(s.everywhere(), chosen)
	case !filepath.IsAbs(chosen):
		return agent.Program{}, fmt.Errorf("%w: %q is not a full path", ErrMissing, chosen)
	case chatApp.MatchString(filepath.ToSlash(chosen)):
		return agent.Program{}, fmt.Errorf("%w: %s", ErrChatApp, chosen)
	}
	folder, name := filepath.Split(chosen)
	if info, err := os.Stat(chosen); err == nil && info.IsDir() {
		folder, name = chosen, "claude"
	}
	program, err := s.search([]string{folder}, name)
	if err != nil {
		return agent.Program{}, fmt.Errorf("%w that can be run at %s", err, chosen)
	}
	return program, nil
}

func (s system) everywhere() []string {
	return append(s.folders(s.get("PATH")), s.usualPlaces()...)
}

func (s system) search(folders []string, name string) (agent.Program, error) {
	names := []string{name}
	if s.windows() {
		// Beside claude.cmd, npm puts claude and claude.ps1, which Windows cannot run.
		stem := strings.TrimSuffix(name, ".ps1")
		if ext := strings.ToLower(filepath.Ext(stem)); !slices.Contains([]string{".exe", ".cmd", ".js"}, ext) {
			names = []string{stem + ".exe", stem + ".cmd"}
		}
	}
	for _, folder := range folders {
		for _, name := range names {
			path := filepath.Join(folder, name)
			if chatApp.MatchString(filepath.ToSlash(path)) || !s.runnable(path) {
				continue
			}
			if program, ok := s.unwrap(path); ok {
				return program, nil
			}
		}
	}
	return agent.Program{}, ErrMissing
}
