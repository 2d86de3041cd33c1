package agent

import (
	"path/filepath"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"tickmark/agent/fence"
)

// Fencing says whether a process's commands are fenced.
type Fencing struct {
	On bool `json:"on"`
	// Scripts lists the files that the person's hooks and connectors run, relative to the folder.
	Scripts []string `json:"scripts"`
}

// SettingsChanged says that the process has been kept from loading changed settings, and so is out of date.
type SettingsChanged struct{ id string }

// setUp is the reply to one of setUpRequests.
type setUp struct {
	prefix  string
	hooks   []string
	servers [][]string
}

func (Fencing) Kind() string         { return "fencing" }
func (SettingsChanged) Kind() string { return "settingsChanged" }
func (setUp) Kind() string           { return "setUp" }

// setUpRequest starts the id of each of setUpRequests.
const setUpRequest = "tickmark-setup-"

var setUpRequests = []string{"get_settings", "get_hooks_listing", "mcp_status"}

// fencing is a session's fence. All but holds belongs to the session's reader.
type fencing struct {
	fence *fence.Fence
	// holds is set once Claude Code has confirmed the wrapper, which an administrator's settings can replace.
	holds  atomic.Bool
	places rulePlaces
	// awaited counts the replies to setUpRequests that have yet to come.
	awaited int
	scripts []string
}

// Fence returns the fence that Claude's commands run in, or nil if there is none.
func (f *fencing) Fence() *fence.Fence {
	if !f.holds.Load() {
		return nil
	}
	return f.fence
}

func (f *fencing) openFence(launch Launch) (err error) {
	f.places = rulePlaces{launch.Folder, launch.Home, ConfigDir(launch.Env, launch.Home)}
	if config := launch.Fence; config != nil {
		f.awaited = len(setUpRequests)
		f.fence, err = fence.Open(*config)
	}
	return err
}

func (f *fencing) closeFence() {
	if f.fence != nil {
		f.fence.Close()
	}
}

func readSetUp(reply gjson.Result) setUp {
	read := setUp{prefix: field(reply, "effective.env."+prefixVariable), hooks: fields(reply.Get(`hooks.#(type=="command")#.commandText`))}
	for _, config := range reply.Get("mcpServers.#.config").Array() {
		if command := field(config, "command"); command != "" {
			read.servers = append(read.servers, append([]string{command}, fields(config.Get("args"))...))
		}
	}
	return read
}

// setUpRead tells the fence what is the person's own. Messages wait for the last such reply.
func (s *Session) setUpRead(read setUp) {
	if s.awaited == 0 {
		return
	}
	if read.prefix == s.fence.Wrapper() {
		s.holds.Store(true)
	}
	for _, script := range s.fence.Know(read.hooks, read.servers) {
		if name, err := filepath.Rel(s.places.folder, script); err == nil {
			s.scripts = append(s.scripts, filepath.ToSlash(name))
		}
	}
	if s.awaited--; s.awaited == 0 {
		s.requestRules()
	}
}
