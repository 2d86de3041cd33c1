package supervisor

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/command"
)

// request is a call, and what its text says that it does.
type request struct {
	call        agent.Call
	folder, dir string
	effects     []command.Effect
}

func (j *Job) readRequest(call agent.Call, dir string) request {
	r := request{call: call, folder: j.job().Folder}
	r.dir = resolveLinks(cmp.Or(dir, r.folder))
	path := call.Path
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		path = filepath.Join(j.sup.config.Home, rest)
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(r.dir, path)
	}
	paths := []string{filepath.ToSlash(filepath.Clean(path))}
	switch call.Tool {
	case agent.ToolShell:
		place := command.Place{Dir: filepath.ToSlash(r.dir), Home: filepath.ToSlash(j.sup.config.Home)}
		r.effects = command.Effects(call.Command, tracker.DialectOf(&call), place)
	case agent.ToolWrite, agent.ToolEdit:
		// Writing down a plan is Claude Code's own business.
		if !holds(filepath.Join(j.sup.claudeConfig(), "plans"), paths[0]) {
			r.effects = []command.Effect{{Kind: command.Write, Paths: paths}}
		}
	case agent.ToolRead, agent.ToolSearch:
		r.effects = []command.Effect{{Kind: command.Read, Paths: paths}}
	case agent.ToolFetch, agent.ToolWebSearch:
		effect := command.Effect{Kind: command.Network}
		if address, err := url.Parse(call.Text); err == nil && call.Tool == agent.ToolFetch && address.Hostname() != "" {
			effect.Names = []string{strings.ToLower(address.Hostname())}
		}
		r.effects = []command.Effect{effect}
	case agent.ToolOther:
		r.effects = []command.Effect{{Kind: command.Program, Unknown: true, Names: []string{call.Name}}}
	}
	return r
}

func changing(effect command.Effect) bool {
	return effect.Kind != command.Read && effect.Kind != command.Network
}

// changes reports whether the call can change files.
func (r *request) changes() bool { return slices.ContainsFunc(r.effects, changing) }

// unbounded reports whether the call can change files that it does not name.
func (r *request) unbounded() bool {
	return slices.ContainsFunc(r.effects, func(effect command.Effect) bool { return changing(effect) && effect.Unknown })
}

// scope returns the one file that an edit can change, or nothing if the whole folder must be compared.
func (r *request) scope() []string {
	if r.call.Tool == agent.ToolShell || r.unbounded() {
		return nil
	}
	var inside []string
	for _, path := range reach(r.effects[0]) {
		if name, ok := relative(r.folder, path); ok && name != "" {
			inside = append(inside, name)
		}
	}
	return inside
}

// expand returns the paths that an effect names, as the disk is now.
func expand(effect command.Effect) []string {
	if !effect.Glob {
		return effect.Paths
	}
	var paths []string
	for _, pattern := range effect.Paths {
		base, rest := doublestar.SplitPattern(pattern)
		matches, _ := doublestar.Glob(os.DirFS(base), rest)
		for _, match := range matches {
			paths = append(paths, strings.TrimSuffix(base, "/")+"/"+match)
		}
		if len(matches) == 0 {
			// It may match what an earlier part of the command makes, or be a destination.
			paths = append(paths, strings.TrimSuffix(base, "/")+"/"+strings.ReplaceAll(rest, `\`, ""))
		}
	}
	return paths
}

// reach returns the real places that an effect gets to. Deleting or moving a link acts on the link,
// while reading and writing go through it.
func reach(effect command.Effect) []string {
	paths := expand(effect)
	var places []string
	parents := map[string]string{}
	for i, path := range paths {
		dir, name := filepath.Split(filepath.FromSlash(path))
		if parents[dir] == "" {
			parents[dir] = resolveLinks(filepath.Clean(dir))
		}
		place := filepath.Join(parents[dir], name)
		info, err := os.Lstat(place)
		destination := effect.Kind == command.Move && i == len(paths)-1
		if err == nil && info.Mode().Type()&^os.ModeDir != 0 && (destination || effect.Kind == command.Read || effect.Kind == command.Write) {
			places, place = append(places, place), followLink(place)
			info, err = os.Stat(place)
		}
		if !destination || err != nil || !info.IsDir() || len(paths) == 1 {
			places = append(places, place)
			continue
		}
		// Moving into a folder touches only the names that are moved there.
		for _, source := range paths[:i] {
			places = append(places, filepath.Join(place, filepath.Base(source)))
		}
	}
	return places
}

// followLink returns where a link leads, also if nothing is there yet.
func followLink(link string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(link)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(link), target)
		}
		link = resolveLinks(target)
	}
	return link
}
