package supervisor

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/command"
)

// request is a call, and what its text says that it does.
type request struct {
	call        agent.Call
	folder, dir string
	effects     []command.Effect
	command.Manner
	// doubtful is set if it may go through a link that cannot be followed beforehand, and
	// copiesHistory if it copies a .git, which could land on another.
	doubtful, copiesHistory bool
}

func (j *Job) readRequest(call agent.Call, dir string) request {
	r := request{call: call, folder: j.job().Folder}
	r.dir = checkpoint.Resolve(cmp.Or(dir, r.folder))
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
		r.effects, r.Manner = command.Effects(call.Command, tracker.DialectOf(&call), place)
		r.weighLinks()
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

func onFiles(kind command.Kind) bool {
	return kind == command.Write || kind == command.Move || kind == command.Delete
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
	for _, path := range r.reach(r.effects[0]) {
		if name, ok := relative(r.folder, path); ok && name != "" {
			inside = append(inside, name)
		}
	}
	return inside
}
