package setup

import (
	"errors"
	"regexp"
	"strings"
)

// Reason says why Check, SignIn, Install or Update did not succeed.
type Reason int

const (
	// Failed is any reason not named below.
	Failed Reason = iota
	// Offline means that Anthropic could not be reached.
	Offline
	// Refused means that the request was turned down, by Anthropic or by the network.
	Refused
	// NotClaude means that the program runs but is not Claude Code.
	NotClaude
)

func (r Reason) String() string {
	return [...]string{"failed", "offline", "refused", "not Claude Code"}[r]
}

// Error is a failure with a reason. A cancelled call returns its context's error instead.
type Error struct {
	Reason Reason
	// LastWords are the last few lines that the program printed, as plain text, or
	// else the system's own account.
	LastWords string
}

func (e *Error) Error() string { return e.Reason.String() + ": " + e.LastWords }

// Unwrap gives the reason alone, so that the log can name it without the last words.
func (e *Error) Unwrap() error { return errors.New(e.Reason.String()) }

// These are the words of curl, wget, PowerShell and Claude Code itself.
var (
	offlineWords = regexp.MustCompile(`(?i)could not resolve|unable to resolve|could not be resolved|(failed|unable|couldn't) (to )?connect|` +
		`network is unreachable|\b(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ECONNRESET|ETIMEDOUT|ENETUNREACH)\b`)
	refusedWords = regexp.MustCompile(`(?i)(error|code|status):? (40[0137]|451)\b|\bforbidden\b|available in (your )?region`)
)

// diagnose tells the reason from a program's last words.
func diagnose(lastWords string) *Error {
	e := &Error{LastWords: strings.TrimSpace(lastWords)}
	switch {
	case refusedWords.MatchString(lastWords):
		e.Reason = Refused
	case offlineWords.MatchString(lastWords):
		e.Reason = Offline
	}
	return e
}
