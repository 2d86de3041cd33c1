package setup

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"tickmark/agent"

	"golang.org/x/mod/semver"
)

// Oldest is the oldest Claude Code that Tickmark works with. Before it, the cost of
// a resumed conversation began again at zero.
const Oldest = "2.1.277"

// probeTimeout allows for a virus scanner reading the whole program at its first run.
const probeTimeout = time.Minute

var versionLine = regexp.MustCompile(`(\d+\.\d+\.\d+)\S* \(Claude Code\)`)

// Status is how ready a Claude Code is. If it is too old, only Version is known.
type Status struct {
	Version          string
	TooOld, SignedIn bool
	Account          agent.Account
}

// authStatus is what `claude auth status` prints, less all that names the person.
type authStatus struct {
	LoggedIn     *bool  `json:"loggedIn"`
	Method       string `json:"authMethod"`
	Provider     string `json:"apiProvider"`
	KeySource    string `json:"apiKeySource"`
	Subscription string `json:"subscriptionType"`
}

// Check asks Claude Code for its version and its account. Being signed out or too
// old is a Status and not an error. A failure is an *Error.
func Check(ctx context.Context, program agent.Program, env []string) (Status, error) {
	out, lastWords, err := ask(ctx, program, env, "--version")
	if err != nil {
		return Status{}, err
	}
	version := versionLine.FindSubmatch(out)
	if version == nil {
		if len(bytes.TrimSpace(out)) == 0 && lastWords != "" {
			return Status{}, &Error{Reason: Failed, LastWords: lastWords}
		}
		return Status{}, &Error{Reason: NotClaude, LastWords: program.Path}
	}
	status := Status{Version: string(version[1])}
	// An old version may take an unknown command for a prompt, and charge for it.
	if status.TooOld = semver.Compare("v"+status.Version, "v"+Oldest) < 0; status.TooOld {
		return status, nil
	}

	if out, lastWords, err = ask(ctx, program, env, "auth", "status"); err != nil {
		return status, err
	}
	var auth authStatus
	// A wrapper script may print a line of its own before or after.
	out = out[max(0, bytes.IndexByte(out, '{')):]
	if json.NewDecoder(bytes.NewReader(out)).Decode(&auth) != nil || auth.LoggedIn == nil {
		return status, &Error{LastWords: cmp.Or(lastWords, "auth status gave no readable answer")}
	}
	if status.SignedIn = *auth.LoggedIn; status.SignedIn {
		status.Account = auth.payer(thisSystem(env))
	}
	return status, nil
}

// ask returns what Claude Code printed, and the end of what it complained of.
func ask(ctx context.Context, program agent.Program, env []string, args ...string) (out []byte, lastWords string, err error) {
	var complaints transcript
	spec, stderr := specOf(program, env, args...), complaints.stream()
	spec.Stderr = stderr
	out, err = probe(ctx, probeTimeout, spec)
	switch {
	case ctx.Err() != nil:
		return nil, "", ctx.Err()
	case err != nil:
		return nil, "", &Error{LastWords: err.Error()}
	}
	stderr.flush()
	return out, complaints.lastWords(), nil
}

// payer does not trust the method alone: some versions call it "claude.ai" while
// a key pays. The plan is named only if it is the one that pays.
func (a authStatus) payer(s system) agent.Account {
	switch {
	case a.Provider != "" && a.Provider != "firstParty":
		return agent.Account{Provider: a.Provider}
	case a.Subscription != "":
		return agent.Account{Subscription: a.Subscription}
	}
	// A gateway's bearer token shows just as a subscription's long-lived one does.
	bearer := a.Method == "oauth_token" && s.get("ANTHROPIC_AUTH_TOKEN") != ""
	return agent.Account{APIKey: bearer || a.KeySource != "" || strings.HasPrefix(a.Method, "api_key")}
}
