// Package approval works out what a call would do, and whether the person has to be asked about it.
//
// [Read] takes a call apart, [Action.Assess] sets it against the disk without changing anything, and
// [Decide] is a pure function of that assessment and the job's situation.
package approval

import (
	"cmp"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/command"
	"tickmark/tracker/paths"
)

// Places are the folders that a call is judged against.
type Places struct {
	// Folder is the job's, and Home the person's.
	Folder, Home string
	More         []paths.Extra
	// Attachments holds the job's attachments, and Config is Claude Code's own folder.
	Attachments, Config string
}

// Folders returns where the job works.
func (p Places) Folders() paths.Folders { return paths.Folders{Folder: p.Folder, More: p.More} }

// Repositories returns the folders in there that hold a .git, given what has no copy.
func (p Places) Repositories(gaps []checkpoint.Gap) (folders []string) {
	for _, gap := range gaps {
		if gap.Reason == checkpoint.GapGit {
			folders = append(folders, filepath.Dir(p.Folders().Abs(gap.Path)))
		}
	}
	return folders
}

// Action is a call, and what its text says that it does.
type Action struct {
	call    agent.Call
	places  Places
	dir     string
	effects []command.Effect
	manner  command.Manner
}

// Read takes apart a call that is made from the working folder dir.
func Read(call agent.Call, dir string, places Places) *Action {
	a := &Action{call: call, places: places, dir: paths.Real(cmp.Or(dir, places.Folder))}
	named := []string{places.resolve(a.dir, call.Path)}
	switch call.Tool {
	case agent.ToolShell:
		start := command.Place{Dir: filepath.ToSlash(a.dir), Home: filepath.ToSlash(places.Home)}
		a.effects, a.manner = command.Effects(call.Command, tracker.DialectOf(&call), start)
	case agent.ToolWrite, agent.ToolEdit:
		// Writing down a plan is Claude Code's own business.
		if !paths.Holds(agent.PlansDir(places.Config), named[0]) {
			a.effects = []command.Effect{{Kind: command.Write, Paths: named}}
		}
	case agent.ToolRead, agent.ToolSearch:
		if start, _ := doublestar.SplitPattern(filepath.ToSlash(call.FilePattern())); start != "." {
			named[0] = places.resolve(named[0], start)
		}
		a.effects = []command.Effect{{Kind: command.Read, Paths: named}}
	case agent.ToolFetch, agent.ToolWebSearch:
		effect := command.Effect{Kind: command.Network}
		if address, err := url.Parse(call.Text); err == nil && call.Tool == agent.ToolFetch && address.Hostname() != "" {
			effect.Names = []string{strings.ToLower(address.Hostname())}
		}
		a.effects = []command.Effect{effect}
	case agent.ToolOther:
		a.effects = []command.Effect{{Kind: command.Program, Unknown: true, Names: []string{call.Name}}}
	}
	return a
}

// resolve returns the path that Claude Code takes a tool's argument to mean, with forward slashes.
func (p Places) resolve(dir, path string) string {
	path = filepath.ToSlash(strings.TrimSpace(path))
	switch onWindows := runtime.GOOS == "windows"; {
	case path == "~" || strings.HasPrefix(path, "~/"):
		path = filepath.Join(p.Home, path[1:])
	case filepath.IsAbs(path):
	case onWindows && len(path) > 1 && path[0] == '/' && (len(path) == 2 || path[2] == '/'):
		path = path[1:2] + ":/" + path[2:] // This is how Git Bash spells a drive.
	case onWindows && strings.HasPrefix(path, "/"):
		path = filepath.VolumeName(dir) + path
	default:
		path = filepath.Join(dir, path)
	}
	return filepath.ToSlash(filepath.Clean(path))
}

func changing(effect command.Effect) bool {
	return effect.Kind != command.Read && effect.Kind != command.Network
}

func onFiles(kind command.Kind) bool {
	return kind == command.Write || kind == command.Move || kind == command.Delete
}

// Changes reports whether the call can change files.
func (a *Action) Changes() bool { return slices.ContainsFunc(a.effects, changing) }

// Scope returns the one file that an edit can change, or nothing if the whole folder must be compared.
func (a *Action) Scope() []string {
	if a.call.Tool != agent.ToolWrite && a.call.Tool != agent.ToolEdit || len(a.effects) == 0 {
		return nil
	}
	var inside []string
	for _, path := range a.reach(a.effects[0]) {
		if name, ok := a.places.Folders().Name(path); ok && name != "" {
			inside = append(inside, name)
		}
	}
	return inside
}
