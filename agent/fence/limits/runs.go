package limits

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// The names, below the folder, of what makes a tool run commands later. Any depth will do, and any case.
const (
	// Settings are Claude Code's, and the usual homes of git hooks outside a repository's own folder.
	Settings = `\.mcp\.json|\.claude\.json|\.claude/settings[^/]*|\.husky|\.githooks`
	// GitControls are those in a .git. Commondir and gitdir send git elsewhere for the others.
	GitControls = `config|config\.worktree|commondir|gitdir|modules|worktrees|hooks/[^/]+`
)

var (
	settings    = regexp.MustCompile(`(?is)(^|/)(` + Settings + `)(/|$)`)
	gitControls = regexp.MustCompile(`(?is)^(` + GitControls + `)(/|$)`)
	holders     = regexp.MustCompile(`(?is)(^|/)(\.claude|\.git|\.git/hooks)$`)
	gitFolder   = regexp.MustCompile(`(?is)^((.*?/)??\.git)(/(.*))?$`)
)

// Repository splits a relative path at the first .git in it, if there is one.
func Repository(name string) (repository, rest string) {
	if strings.Contains(strings.ToLower(name), ".git") {
		if found := gitFolder.FindStringSubmatch(name); found != nil {
			return found[1], found[4]
		}
	}
	return "", ""
}

// WouldRun reports whether a file or link, or with dir set a folder, at a path in the job's folder could make
// Claude Code or git run a command. The name has forward slashes.
func WouldRun(folder, name string, dir bool) bool {
	if strings.HasPrefix(name, ".") || strings.Contains(name, "/.") {
		// In place of a folder, a link or a file could lead to one with an innocent name.
		if settings.MatchString(name) || !dir && holders.MatchString(name) {
			return true
		}
	}
	if repository, rest := Repository(name); repository != "" {
		nested, _ := Repository(rest)
		return nested != "" || controlsGit(rest)
	}
	// Git takes any folder that holds a HEAD for a repository.
	parts := strings.Split(strings.ToLower(name), "/")
	for at, part := range parts {
		if (part == "config" || part == "hooks") && controlsGit(strings.Join(parts[at:], "/")) {
			above := strings.Split(name, "/")[:at]
			if _, err := os.Lstat(filepath.Join(folder, filepath.Join(above...), "HEAD")); err == nil {
				return true
			}
		}
	}
	return !dir && parts[len(parts)-1] == "head"
}

func controlsGit(rest string) bool {
	sample := strings.HasPrefix(rest, "hooks/") && strings.HasSuffix(rest, ".sample")
	return gitControls.MatchString(rest) && !sample
}
