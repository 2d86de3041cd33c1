package supervisor

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"tickmark/agent"
	"tickmark/agent/trust"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

// TrustError says that a folder has Claude Code settings which the person has not answered for.
type TrustError struct {
	Folder   string
	Settings trust.Settings
}

func (e *TrustError) Error() string { return "the folder has Claude Code settings of its own" }

// Trust remembers the person's answer, until the settings change.
func (s *Supervisor) Trust(asked *TrustError, trusted bool) error {
	return s.history.SetTrust(history.Trust{Folder: asked.Folder, Fingerprint: asked.Settings.Fingerprint, Trusted: trusted})
}

// launch is all that a process was started with, and so decides whether it can serve a message.
type launch struct {
	agent.Launch
	fingerprint string
}

func (l launch) same(other launch) bool { return reflect.DeepEqual(l, other) }

// planLaunch works out how to start Claude Code in a folder. With a *TrustError, the launch is still
// good, and ignores the folder's settings.
func (s *Supervisor) planLaunch(folder string, options tracker.Options) (launch, error) {
	if _, err := realFolder(folder); err != nil {
		return launch{}, err
	}
	program, err := s.findClaude()
	if err != nil {
		return launch{}, err
	}
	if s.Readiness().TooOld {
		return launch{}, ErrTooOld
	}
	settings, err := trust.Inspect(folder, s.config.Home, s.claudeConfig())
	if err != nil {
		return launch{}, err
	}
	l := launch{fingerprint: settings.Fingerprint, Launch: agent.Launch{
		Program: program, Env: s.claude.env(), Folder: folder,
		Model: options.Model, Effort: options.Effort, MaxUSD: options.Limits.USD, MaxTurns: options.Limits.Turns,
	}}
	if settings.Fingerprint == "" {
		return l, nil
	}
	answers, err := s.history.Trusts()
	if err != nil {
		return launch{}, err
	}
	answer := history.Trust{Folder: folder, Fingerprint: settings.Fingerprint}
	declined := slices.Contains(answers, answer)
	answer.Trusted = true
	if l.IgnoreFolderSettings = !slices.Contains(answers, answer); l.IgnoreFolderSettings && !declined {
		return l, &TrustError{Folder: folder, Settings: settings}
	}
	return l, nil
}

// claudeConfig returns the folder that holds the person's own Claude Code settings.
func (s *Supervisor) claudeConfig() string {
	for _, variable := range slices.Backward(s.config.Env) {
		if dir, ok := strings.CutPrefix(variable, "CLAUDE_CONFIG_DIR="); ok && dir != "" {
			return dir
		}
	}
	return filepath.Join(s.config.Home, ".claude")
}
