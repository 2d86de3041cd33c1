package agent

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// ConfigDir returns the folder that holds the person's own Claude Code settings.
func ConfigDir(env []string, home string) string {
	for _, variable := range slices.Backward(env) {
		if dir, ok := strings.CutPrefix(variable, "CLAUDE_CONFIG_DIR="); ok && dir != "" {
			return dir
		}
	}
	return filepath.Join(home, ".claude")
}

// PlansDir returns the folder in which Claude Code writes down a plan before it asks for approval.
func PlansDir(configDir string) string { return filepath.Join(configDir, "plans") }

var memoryFile = regexp.MustCompile(`/projects/[^/]+/memory/.+\.md$`)

// IsMemory reports whether a path in Claude Code's own folder is of a note that Claude keeps from job to job.
func IsMemory(path string) bool { return memoryFile.MatchString(filepath.ToSlash(path)) }

var editSuffix = regexp.MustCompile(`\.tmp\.\d+\.[0-9a-f]+$`)

// EditTarget returns the file that an edit was about to replace with the one at a path. Claude Code leaves such a
// file behind if it is ended in mid-edit. Any other path is returned as it is.
func EditTarget(path string) string { return editSuffix.ReplaceAllString(path, "") }

// IsSettings reports whether a file or folder of this name, in lower case, configures Claude Code.
func IsSettings(name string) bool {
	return name == ".claude" || name == ".claude.json" || name == ".mcp.json"
}

// Steers reports whether Claude takes instructions from the file at a path in a folder, given with forward slashes.
func Steers(name string) bool {
	base := path.Base(name)
	return strings.EqualFold(base, "CLAUDE.md") || strings.EqualFold(base, "CLAUDE.local.md") || strings.EqualFold(base, "AGENTS.md") ||
		strings.HasPrefix(name, ".claude/") || strings.Contains(name, "/.claude/")
}
