package agent

import (
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"tickmark/agent/fence/limits"
)

// rulePlaces are the folders from which the path in a rule can start.
type rulePlaces struct{ folder, home, config string }

// patterns returns what the person's rules keep from being read, and from being changed. A program cannot be
// asked about each file, so a rule that asks counts as one that denies.
func (p rulePlaces) patterns(rules []string) (hidden, locked limits.Patterns) {
	for _, rule := range rules {
		switch tool, path, ok := strings.Cut(strings.TrimSuffix(rule, ")"), "("); {
		case ok && toolNamed(tool) == ToolRead:
			hidden = append(hidden, p.meanings(path)...)
		case ok && (toolNamed(tool) == ToolEdit || toolNamed(tool) == ToolWrite):
			locked = append(locked, p.meanings(path)...)
		}
	}
	return hidden, locked
}

// meanings returns all that a rule's path can stand for, whichever settings file it is from.
func (p rulePlaces) meanings(path string) (patterns []string) {
	path = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.TrimSuffix(strings.TrimSuffix(path, "/**"), "/"))
	bases := []string{p.folder}
	switch {
	case strings.HasPrefix(path, "//"):
		bases = []string{"/"}
	case strings.HasPrefix(path, "/"):
		bases = append(bases, p.config)
	case path == "~" || strings.HasPrefix(path, "~/"):
		bases, path = []string{p.home}, path[1:]
	case !strings.HasPrefix(path, "../"):
		path = "**/" + strings.TrimPrefix(path, "./")
	}
	for _, base := range bases {
		patterns = append(patterns, limits.Resolved(filepath.Join(limits.Literal(base), path))...)
	}
	return patterns
}

// ruleStart is all of a rule's path that says where it starts.
var ruleStart = regexp.MustCompile(`^(//[a-zA-Z](/|$)|[a-zA-Z]:|~|\.{1,2}/|/)*`)

// unreadable returns what the person's rules keep from being read, as patterns with forward slashes. On Windows,
// where a path has several spellings, a rule holds wherever it could start.
func (p rulePlaces) unreadable(rules []string) (hidden limits.Patterns) {
	for _, rule := range rules {
		switch tool, path, scoped := strings.Cut(strings.TrimSuffix(rule, ")"), "("); {
		case toolNamed(tool) != ToolRead:
		case !scoped || path == "//**":
			hidden = append(hidden, "**")
		case runtime.GOOS == "windows":
			hidden = append(hidden, strings.TrimSuffix("**/"+ruleStart.ReplaceAllString(filepath.ToSlash(path), ""), "/"))
		default:
			hidden = append(hidden, p.meanings(path)...)
		}
	}
	return hidden
}
