package trust

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Work in the folder leaves these behind, and an answer must not lapse for them.
var (
	workFolders  = []string{"worktrees", "logs", "plans", "agent-memory", "agent-memory-local"}
	workSuffixes = []string{".log", ".lock", ".pyc", ".DS_Store"}
)

var errTooMany = errors.New("too many entries")

// walk takes in every file of the given `.claude` folders. It follows links, as
// the CLI does. It goes breadth first, since settings lie near the top and bulk,
// such as a skill's libraries, lies deep.
func (s *scan) walk(trees []place) {
	queue := slices.DeleteFunc(trees, func(tree place) bool { return !isFolder(tree.path) })
	visited := map[string]bool{}
	budget := maxEntries
	for ; len(queue) > 0; queue = queue[1:] {
		dir := queue[0]
		// A link can give one folder several roles, so it is visited once for each.
		resolved := realPath(dir.path)
		role, _ := dir.role()
		visit := role + "\x00" + resolved
		if visited[visit] {
			continue
		}
		visited[visit] = true

		names, err := readNames(dir.path, budget)
		if err != nil {
			s.digests[dir.path] = "unreadable"
			s.add(Unreadable, filepath.Base(dir.path))
		}
		if errors.Is(err, errTooMany) {
			return
		}
		budget -= len(names)
		for _, name := range names {
			entry := place{dir.root, filepath.Join(dir.path, name)}
			switch {
			case role == "" && slices.Contains(workFolders, name):
			case isFolder(entry.path):
				queue = append(queue, entry)
			case !slices.Contains(workSuffixes, filepath.Ext(name)):
				s.file(entry)
			}
		}
	}
}

// role splits a path under `.claude` into its first part, in lower case, and
// the rest. For `.claude` itself and for what is not under it both are empty.
func (p place) role() (role, rest string) {
	under, ok := strings.CutPrefix(p.path, filepath.Join(p.root, ".claude")+string(filepath.Separator))
	if !ok {
		return "", ""
	}
	role, rest, _ = strings.Cut(filepath.ToSlash(under), "/")
	return strings.ToLower(role), rest
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// readNames lists a folder in order, and fails if it holds more than limit entries.
func readNames(dir string, limit int) ([]string, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	names, err := file.Readdirnames(limit + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(names) > limit {
		return nil, errTooMany
	}
	slices.Sort(names)
	return names, nil
}
