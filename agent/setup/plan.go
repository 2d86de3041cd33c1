package setup

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"tickmark/agent"
	"tickmark/agent/fence"
	"tickmark/agent/trust"
)

// TrustError says that a folder has Claude Code settings which the person has not answered for.
type TrustError struct {
	Folder   string
	Settings trust.Settings
}

func (e *TrustError) Error() string { return "the folder has Claude Code settings of its own" }

// Plan is all that a process is started with, and so decides whether it can serve a message.
type Plan struct {
	agent.Launch
	// Fingerprint stands for the folder's own settings.
	Fingerprint string
}

// Same reports whether a process that was started with one plan is as good as one started with the other.
func (p Plan) Same(other Plan) bool { return reflect.DeepEqual(p, other) }

// Plan completes a launch with the program, its environment and the person's trust in the folder. With
// a *TrustError the plan is still good, and ignores the folder's settings.
func (c *Claude) Plan(launch agent.Launch) (plan Plan, err error) {
	if launch.Program, err = c.find(); err != nil {
		return Plan{}, err
	}
	if c.Readiness().TooOld {
		return Plan{}, ErrTooOld
	}
	launch.Home, launch.Env = c.config.Home, thisSystem(c.env()).firstOnPath(c.config.Python.Paths())
	launch.Fence = c.fenceFor(launch)
	settings, err := trust.Inspect(launch.Folder, c.config.Home, agent.ConfigDir(c.config.Env, c.config.Home))
	if err != nil || settings.Fingerprint == "" {
		return Plan{Launch: launch}, err
	}
	trusted, answered, err := c.config.Store.TrustIn(launch.Folder, settings.Fingerprint)
	if launch.IgnoreFolderSettings = !trusted; err == nil && !answered {
		err = &TrustError{Folder: launch.Folder, Settings: settings}
	}
	return Plan{launch, settings.Fingerprint}, err
}

// fenceFor returns nil where the fence does not hold.
func (c *Claude) fenceFor(launch agent.Launch) *fence.Config {
	if !c.fenced() {
		return nil
	}
	config := c.config.Fence
	config.Folder, config.Home, config.Env, config.Python = launch.Folder, c.config.Home, launch.Env, c.config.Python.Dir()
	config.More = launch.Changeable
	config.Packages = filepath.Join(config.Packages, fmt.Sprintf("%.8x", sha256.Sum256([]byte(launch.Folder))))
	config.Vital = slices.Concat(config.Vital, launch.Reserved, launch.Program.Args, []string{launch.Program.Path, agent.ConfigDir(launch.Env, config.Home)})
	return &config
}

// Lacks reports whether Claude would find no python, or no pip. It waits on the disk, and at first on the login shell.
func (c *Claude) Lacks(program string) bool {
	return c.config.Python.Lacks(program, thisSystem(c.env()).get("PATH"))
}

// Start returns a process for a plan: the one that was started ahead, with what it has reported so
// far, or else a new one.
func (c *Claude) Start(plan Plan) (*agent.Session, []agent.Event, error) {
	if plan.Resume == "" {
		if w := c.takeWarm(plan); w != nil {
			return w.session, w.early, nil
		}
	}
	session, err := agent.Start(plan.Launch)
	return session, nil, err
}
