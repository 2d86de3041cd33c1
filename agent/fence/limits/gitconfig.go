package limits

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// harmlessLine matches the lines that git writes when it makes or clones a repository, or is told who is
// working. It is a list of what is known, and no parser: git must not be able to read a line differently.
var harmlessLine = regexp.MustCompile(`(?i)^[ \t]*(` +
	`\[(core|user|init|extensions|pull|push|(remote|branch) "[^"\\]*")\]|` +
	`(repositoryformatversion|filemode|bare|logallrefupdates|symlinks|ignorecase|precomposeunicode|autocrlf|eol|quotepath|` +
	`objectformat|refstorage|name|email|defaultbranch|default|rebase|merge|fetch|tagopt|remote|url)[ \t]*=[ \t]*[^\\:\r\x00]*(:[^\\:\r\x00]+)*` +
	`)?\n?$`)

// HarmlessGitConfig reports whether a repository's config is sure to run nothing.
func HarmlessGitConfig(text []byte) bool {
	for line := range bytes.Lines(text) {
		if !harmlessLine.Match(line) {
			return false
		}
	}
	return true
}

// A setting may follow its section's name on one line, and ends where a comment begins outside quotes.
var pathInConfig = regexp.MustCompile(`(?im)(?:^|\])[ \t]*(hookspath|path)[ \t]*=((?:"[^"\r\n]*"|[^"#;\r\n])*)`)

// GitReaches returns the hooks and further config that the repositories in some folders keep outside their .git.
func GitReaches(home string, folders ...string) (paths []string) {
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		paths = append(paths, gitReaches(home, folder)...)
	}
	return paths
}

func gitReaches(home, folder string) (paths []string) {
	config, _ := os.ReadFile(filepath.Join(folder, ".git", "config")) // Most folders have none.
	for _, found := range pathInConfig.FindAllStringSubmatch(string(config), -1) {
		switch path := strings.ReplaceAll(strings.TrimSpace(found[2]), `"`, ""); {
		case path == "":
		case strings.HasPrefix(path, "~/"):
			paths = append(paths, filepath.Join(home, path[2:]))
		case filepath.IsAbs(path):
			paths = append(paths, filepath.Clean(path))
		case strings.EqualFold(found[1], "path"):
			paths = append(paths, filepath.Join(folder, ".git", path))
		default:
			paths = append(paths, filepath.Join(folder, path))
		}
	}
	return paths
}
