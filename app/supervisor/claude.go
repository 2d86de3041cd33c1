package supervisor

import (
	"context"
	"errors"
	"sync"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/agent/setup"
)

// ErrTooOld says that the person's Claude Code is older than setup.Oldest.
var ErrTooOld = errors.New("this Claude Code is too old")

// Readiness is what is known of the person's Claude Code.
type Readiness struct {
	// Checked is false until the first check has ended.
	Checked bool
	// Err says why it was not found or would not run.
	Err  error
	Path string
	setup.Status
	// Models is Claude Code's own list, as of the last time that it was started.
	Models []agent.Model
}

type claude struct {
	env func() []string

	mu        sync.Mutex
	chosen    string
	readiness Readiness
	checks    int
}

const modelsSetting = "models"

func (s *Supervisor) environment() []string { return setup.Environment(s.ctx, s.config.Env) }

// Readiness returns the result of the last check.
func (s *Supervisor) Readiness() Readiness {
	s.claude.mu.Lock()
	defer s.claude.mu.Unlock()
	return s.claude.readiness
}

// UseClaude says where Claude Code is. With no path, it is looked for.
func (s *Supervisor) UseClaude(path string) {
	s.claude.mu.Lock()
	defer s.claude.mu.Unlock()
	if path != s.claude.chosen {
		s.claude.chosen, s.claude.readiness = path, Readiness{Models: s.claude.readiness.Models}
		s.claude.checks++
	}
}

func (s *Supervisor) findClaude() (setup.Program, error) {
	s.claude.mu.Lock()
	chosen := s.claude.chosen
	s.claude.mu.Unlock()
	return setup.Find(untype(chosen, s.config.Home), s.claude.env())
}

// CheckClaude finds out whether Claude Code is there, new enough and signed in. It returns the
// error that Readiness will hold.
func (s *Supervisor) CheckClaude() error {
	c := &s.claude
	c.mu.Lock()
	c.checks++
	check := c.checks
	c.mu.Unlock()

	found := Readiness{Checked: true}
	program, err := s.findClaude()
	if err == nil {
		found.Status, err = setup.Check(s.ctx, program, c.env())
	}
	found.Path, found.Err = program.Path, err
	_ = s.history.Setting(modelsSetting, &found.Models) // The next start of Claude Code brings the list too.
	logrus.WithFields(logrus.Fields{"found": err == nil, "version": found.Version, "signedIn": found.SignedIn}).Info("checked Claude Code")

	c.mu.Lock()
	if check == c.checks {
		c.readiness = found
	}
	c.mu.Unlock()
	s.config.Changed()
	return err
}

func (s *Supervisor) noteModels(models []agent.Model) {
	if len(models) == 0 {
		return
	}
	s.claude.mu.Lock()
	s.claude.readiness.Models = models
	s.claude.mu.Unlock()
	if err := s.history.SetSetting(modelsSetting, models); err != nil {
		logrus.WithError(err).Warn("could not store the list of models")
	}
	s.config.Changed()
}

// InstallClaude runs the installer that source serves.
func (s *Supervisor) InstallClaude(ctx context.Context, source string, progress func(string)) error {
	if err := setup.Install(ctx, source, s.claude.env(), progress); err != nil {
		return err
	}
	return s.recheck()
}

// UpdateClaude runs Claude Code's own update.
func (s *Supervisor) UpdateClaude(ctx context.Context, progress func(string)) error {
	program, err := s.findClaude()
	if err == nil {
		err = setup.Update(ctx, program, s.claude.env(), progress)
	}
	if err == nil {
		err = s.recheck()
	}
	if err == nil && s.Readiness().TooOld {
		return ErrTooOld
	}
	return err
}

// SignIn runs Claude Code's own sign-in to its end, and hands it to started on the way.
func (s *Supervisor) SignIn(ctx context.Context, apiBilling bool, started func(*setup.Login)) error {
	program, err := s.findClaude()
	if err != nil {
		return err
	}
	login, err := setup.SignIn(ctx, program, s.claude.env(), apiBilling)
	if err != nil {
		return err
	}
	started(login)
	if err := login.Wait(); err != nil {
		return err
	}
	return s.recheck()
}

// recheck follows a change to Claude Code, which a process that is already waiting has missed.
func (s *Supervisor) recheck() error {
	s.takeWarm(launch{})
	return s.CheckClaude()
}
