// Package trust finds the Claude Code settings that a folder brings with it.
// Without a terminal the CLI runs their commands at launch and asks nobody, so
// the person must be asked before it starts. Inspecting only reads.
//
// The fingerprint covers the settings and the scripts that their commands name.
// It does not cover what those scripts load in turn, or programs elsewhere on
// the system.
package trust

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// Settings is what a folder would add to Claude Code.
type Settings struct {
	// Fingerprint changes whenever the files do. It is empty if the folder has
	// no settings of its own, and then there is nothing to ask.
	Fingerprint string
	// Files are the full paths of the files that were fingerprinted, in order.
	Files []string
	// Runs is ordered by kind. It can be empty while there are settings, such
	// as a choice of model.
	Runs []Run
}

// Run is one thing that the settings would run or allow. Its text comes from
// the folder and may hold anything.
type Run struct {
	Kind Kind
	Text string
}

// Kind says what a Run is, and so what its text holds.
type Kind int

// The kinds of Run, with the most pressing first.
const (
	Unreadable Kind = iota // A broken, special or oversized file or folder, by name. What it would run is not known.
	Hook                   // A command, address or prompt that is used when something happens.
	Server                 // The command or address of an MCP server.
	Helper                 // Any other command, such as one that supplies a key.
	Schedule               // A prompt that is sent by itself at set times.
	Variable               // NAME=value, with the value left out if it looks secret.
	AllowRule              // Something that Claude may do or reach without asking.
	Plugin                 // The name of a plugin, or where plugins come from.
	Skill                  // The name of a skill, command, workflow or subagent.
)

// Inspect looks for `.claude` and `.mcp.json` wherever the CLI would when
// started in folder. The person's own settings, in `.claude` under home and in
// configDir, do not count. Either of those two may be empty.
func Inspect(folder, home, configDir string) (Settings, error) {
	given, err := filepath.Abs(folder)
	if err != nil {
		return Settings{}, fmt.Errorf("inspect the folder's settings: %w", err)
	}
	resolved := realPath(given)
	if info, err := os.Stat(resolved); err != nil {
		return Settings{}, fmt.Errorf("inspect the folder's settings: %w", err)
	} else if !info.IsDir() {
		return Settings{}, &fs.PathError{Op: "inspect the settings of", Path: given, Err: syscall.ENOTDIR}
	}
	personal := []string{configDir}
	if home != "" {
		personal = append(personal, filepath.Join(home, ".claude"))
	}

	s := newScan(resolved)
	s.walk(s.readRoots(roots(given, resolved), personal))
	slices.SortStableFunc(s.runs, func(a, b Run) int { return cmp.Compare(a.Kind, b.Kind) })
	files, fingerprint := s.fingerprint()
	return Settings{Fingerprint: fingerprint, Files: files, Runs: s.runs}, nil
}

// readRoots takes in the main settings files of each root, and returns the `.claude` folders that are left to walk.
// Those files come before any walk, so that no tree is large enough to hide them.
func (s *scan) readRoots(roots, personal []string) (trees []place) {
	for _, root := range roots {
		s.file(place{root, filepath.Join(root, ".mcp.json")})
		tree := filepath.Join(root, ".claude")
		// One that is missing may be the person's own, which Claude Code could make before the walk gets to it.
		if _, err := os.Lstat(tree); absent(err) || slices.ContainsFunc(personal, func(own string) bool { return sameFile(own, tree) }) {
			continue
		}
		s.file(place{root, filepath.Join(tree, "settings.json")})
		s.file(place{root, filepath.Join(tree, "settings.local.json")})
		trees = append(trees, place{root, tree})
	}
	return trees
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
