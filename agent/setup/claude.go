package setup

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/agent/background"
	"tickmark/agent/fence"
	"tickmark/agent/python"
)

// ErrTooOld says that the person's Claude Code is older than Oldest.
var ErrTooOld = errors.New("this Claude Code is too old")

const modelsSetting = "models"

// Store keeps what has to outlast the app.
type Store interface {
	Setting(name string, target any) error
	SetSetting(name string, value any) error
	// TrustIn returns the person's answer about a folder's settings, as long as those are unchanged.
	TrustIn(folder, fingerprint string) (trusted, answered bool, err error)
}

// Config is what a Claude needs from its surroundings.
type Config struct {
	Home string
	// Env is the environment that the app inherited.
	Env   []string
	Store Store
	// Python is Tickmark's own, which is on Claude's PATH from the start in case it is downloaded later.
	Python *python.Store
	// Fence has all that is the same for every folder. Its Packages holds a folder for each.
	Fence fence.Config
	// Untype removes what typing or pasting adds to a path.
	Untype func(path, home string) string
	// Changed is called, from any goroutine, when something that can be read has changed.
	Changed func()
	// KeepWarm is how long a process that was started ahead waits for its job.
	KeepWarm time.Duration
}

// Readiness is what is known of the person's Claude Code.
type Readiness struct {
	// Checked is false until the first check has ended.
	Checked bool
	// Err says why it was not found or would not run.
	Err  error
	Path string
	Status
	// Models is Claude Code's own list, as of the last time that it was started.
	Models []agent.Model
	// Fenced is set if the fence has passed its self-test on this computer.
	Fenced bool
}

// Claude is the person's Claude Code. It is safe for any number of goroutines. A method that returns
// an error may wait on a disk or a process, and the others return at once unless they say otherwise.
type Claude struct {
	config     Config
	env        func() []string
	fenced     func() bool
	background *background.Group
	// warming lets one process be started ahead at a time.
	warming sync.Mutex

	mu        sync.Mutex
	chosen    string
	readiness Readiness
	// checks numbers the checks, so that only the latest counts.
	checks int
	warm   *warm
}

// NewClaude starts nothing until it is asked to.
func NewClaude(config Config) *Claude {
	c := &Claude{config: config, background: background.NewGroup()}
	c.env = sync.OnceValue(func() []string { return Environment(c.background, config.Env) })
	c.fenced = sync.OnceValue(func() bool {
		err := fence.SelfTest(c.background, config.Env)
		logrus.WithError(err).WithField("passed", err == nil).Info("tested the fence")
		return err == nil
	})
	return c
}

// Close returns when no process that it started for itself is left.
func (c *Claude) Close() { c.background.Close() }

// Readiness returns the result of the last check.
func (c *Claude) Readiness() Readiness {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.readiness
}

// Use says where Claude Code is. With no path, it is looked for.
func (c *Claude) Use(path string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if path != c.chosen {
		c.chosen, c.readiness = path, Readiness{Models: c.readiness.Models}
		c.checks++
	}
}

func (c *Claude) find() (agent.Program, error) {
	c.mu.Lock()
	chosen := c.chosen
	c.mu.Unlock()
	return Find(c.config.Untype(chosen, c.config.Home), c.env())
}

// Check finds out whether Claude Code is there, new enough and signed in. It returns the error that
// Readiness will hold.
func (c *Claude) Check() error {
	c.mu.Lock()
	c.checks++
	check := c.checks
	c.mu.Unlock()

	found := Readiness{Checked: true}
	program, err := c.find()
	if err == nil {
		found.Status, err = Check(c.background, program, c.env())
	}
	found.Path, found.Err, found.Fenced = program.Path, err, c.fenced()
	_ = c.config.Store.Setting(modelsSetting, &found.Models) // The next start of Claude Code brings the list too.
	logrus.WithFields(logrus.Fields{"error": err, "version": found.Version, "signedIn": found.SignedIn}).Info("checked Claude Code")

	c.mu.Lock()
	if check == c.checks {
		c.readiness = found
	}
	c.mu.Unlock()
	c.config.Changed()
	return err
}

// CheckSoon is Check for a caller that cannot wait. The result shows through Readiness.
func (c *Claude) CheckSoon() { c.background.Go(func() { _ = c.Check() }) }

// Observe takes from a process's events what they say of Claude Code itself.
func (c *Claude) Observe(event agent.Event) {
	if e, ok := event.(agent.Ended); ok && e.Fault == agent.FaultSignedOut {
		c.CheckSoon()
	} else if e, ok := event.(agent.Ready); ok && len(e.Models) > 0 {
		c.background.Go(func() { c.setModels(e.Models) })
	}
}

func (c *Claude) setModels(models []agent.Model) {
	if err := c.config.Store.SetSetting(modelsSetting, models); err != nil {
		logrus.WithError(err).Warn("could not store the list of models")
	}
	c.mu.Lock()
	c.readiness.Models = models
	c.mu.Unlock()
	c.config.Changed()
}

// Install runs the installer that source serves.
func (c *Claude) Install(ctx context.Context, source string, progress func(string)) error {
	if err := Install(ctx, source, c.env(), progress); err != nil {
		return err
	}
	return c.recheck()
}

// Update runs Claude Code's own update.
func (c *Claude) Update(ctx context.Context, progress func(string)) error {
	program, err := c.find()
	if err == nil {
		err = Update(ctx, program, c.env(), progress)
	}
	if err == nil {
		err = c.recheck()
	}
	if err == nil && c.Readiness().TooOld {
		return ErrTooOld
	}
	return err
}

// SignIn runs Claude Code's own sign-in to its end, and hands it to started on the way.
func (c *Claude) SignIn(ctx context.Context, apiBilling bool, started func(*Login)) error {
	program, err := c.find()
	if err != nil {
		return err
	}
	login, err := SignIn(ctx, program, c.env(), apiBilling)
	if err != nil {
		return err
	}
	started(login)
	if err := login.Wait(); err != nil {
		return err
	}
	return c.recheck()
}

// recheck follows a change to Claude Code, which a process that is already waiting has missed.
func (c *Claude) recheck() error {
	c.takeWarm(Plan{})
	return c.Check()
}
