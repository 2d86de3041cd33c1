package setup

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tickmark/agent"
)

// shimTarget matches a path, relative to a batch file, in the line that runs it.
var shimTarget = regexp.MustCompile(`"%~?dp0%?\\([^"]+)"\s+%\*`)

// unwrap sees through what npm and its kin put in place of a program. It reports
// false if what is behind cannot be run.
func (s system) unwrap(path string) (agent.Program, bool) {
	folder := filepath.Dir(path)
	if strings.EqualFold(filepath.Ext(path), ".cmd") {
		match := shimTarget.FindStringSubmatch(head(path))
		if match == nil {
			return agent.Program{}, false
		}
		path = filepath.Join(folder, strings.ReplaceAll(match[1], `\`, "/"))
	}
	// A link is kept as it is where it can be, because an update repoints it.
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return agent.Program{}, false
	}
	switch ext := filepath.Ext(target); {
	case ext == ".js" || ext == ".cjs":
		// With a bare PATH, the script's own first line would not find Node.js.
		node := s.lookIn(append([]string{folder}, s.everywhere()...), s.executable("node"))
		return agent.Program{Path: node, Args: []string{path}}, node != ""
	case ext == ".exe" && strings.HasPrefix(head(target), "echo "):
		// Where npm skipped the install script, a few lines of apology stand in for the
		// program, which is still in the package for this system.
		root := filepath.Dir(filepath.Dir(target))
		found, _ := fs.Glob(os.DirFS(root), "node_modules/@anthropic-ai/claude-code-*/"+s.executable("claude"))
		if len(found) == 0 {
			return agent.Program{}, false
		}
		return agent.Program{Path: filepath.Join(root, found[0])}, true
	}
	return agent.Program{Path: path}, true
}

func (s system) executable(name string) string {
	if s.windows() {
		return name + ".exe"
	}
	return name
}

// head returns the start of a file, or nothing if it cannot be read.
func head(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 16<<10))
	return string(start)
}
