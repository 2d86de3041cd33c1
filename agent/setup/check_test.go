package setup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
)

// signedOut returns the real Claude Code with an empty home and no key. Its proxy
// is the scripted model, which carries nothing further.
func signedOut(t *testing.T) (*agenttest.Rig, agent.Program, []string) {
	t.Helper()
	rig := agenttest.New(t, nil)
	env := thisSystem(rig.Env).without(func(name string) bool { return name == "ANTHROPIC_API_KEY" })
	program, err := Find(rig.Claude, env)
	if err != nil {
		t.Fatal(err)
	}
	return rig, program, append(env, "HTTPS_PROXY="+rig.URL)
}

func TestCheckSaysWhoPays(t *testing.T) {
	const subscription = `{"claudeAiOauth": {"accessToken": "dummy", "refreshToken": "dummy", "expiresAt": 4102444800000,
		"scopes": ["user:inference", "user:profile"], "subscriptionType": "max"}}`
	for _, c := range []struct {
		name       string
		subscribed bool
		env        []string
		signedIn   bool
		want       agent.Account
	}{
		{"signed out", false, nil, false, agent.Account{}},
		{"a key", false, []string{"ANTHROPIC_API_KEY=dummy"}, true, agent.Account{APIKey: true}},
		{"a subscription", true, nil, true, agent.Account{Subscription: "max"}},
		{"a key beside a subscription", true, []string{"ANTHROPIC_API_KEY=dummy"}, true, agent.Account{APIKey: true}},
		{"a bearer token beside a subscription", true, []string{"ANTHROPIC_AUTH_TOKEN=dummy"}, true, agent.Account{APIKey: true}},
		{"a subscription's token", false, []string{"CLAUDE_CODE_OAUTH_TOKEN=dummy"}, true, agent.Account{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			rig, program, env := signedOut(t)
			if c.subscribed {
				if runtime.GOOS == "darwin" {
					t.Skip("the sign-in is in the keychain")
				}
				put(t, rig.Home, ".claude/.credentials.json", subscription)
			}
			got, err := Check(t.Context(), program, slices.Concat(env, c.env))
			if err != nil || got.Version == "" || got.TooOld || got.SignedIn != c.signedIn || got.Account != c.want {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
}

func TestCheckReadsOtherAnswers(t *testing.T) {
	for _, c := range []struct {
		version, auth string
		want          Status
	}{
		{"2.1.99", "must not be asked", Status{Version: "2.1.99", TooOld: true}},
		{Oldest, `{"loggedIn": true, "authMethod": "third_party", "apiProvider": "bedrock"}`, Status{Oldest, false, true, agent.Account{Provider: "bedrock"}}},
		{
			"10.0.0-dev.1", `Using node 22 {"loggedIn": true, "authMethod": "claude.ai", "apiKeySource": "/login managed key", "subscriptionType": "pro"} bye`,
			Status{"10.0.0", false, true, agent.Account{Subscription: "pro"}},
		},
	} {
		program, env := standIn(t, `if [ "$1" = --version ]; then echo 'node 1.2.3'; echo '`+c.version+` (Claude Code)'; else echo '`+c.auth+`'; fi`)
		if got, err := Check(t.Context(), program, env); err != nil || got != c.want {
			t.Errorf("%s: got %+v, %v", c.version, got, err)
		}
	}
}

func TestCheckExplainsFailure(t *testing.T) {
	for script, want := range map[string]Error{
		`echo "Python 3.11.7"`:                       {NotClaude, ""},
		`echo "libc.so.6 is missing" >&2; exit 127`:  {Failed, "libc.so.6"},
		`echo "3.0.0 (Claude Code)"; printf bad >&2`: {Failed, "bad"},
	} {
		program, env := standIn(t, script)
		_, err := Check(t.Context(), program, env)
		wantFailure(t, err, want.Reason, want.LastWords)
	}
	_, err := Check(t.Context(), agent.Program{Path: filepath.Join(t.TempDir(), "gone")}, nil)
	wantFailure(t, err, Failed, "gone")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Check(ctx, agent.Program{}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestProbesRunInAnEmptyPrivateFolder(t *testing.T) {
	program, env := standIn(t, `ls -ld . >&2; ls -A >&2; pwd >&2`)
	_, err := Check(t.Context(), program, env)
	lines := strings.Split(err.Error(), "\n")
	if len(lines) != 2 || !strings.Contains(lines[0], "drwx------") {
		t.Fatalf("got %q", lines)
	}
	if _, err := os.Stat(lines[1]); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("%s is left: %v", lines[1], err)
	}
}
