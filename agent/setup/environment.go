package setup

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"tickmark/agent/process"
)

// shellTimeout bounds each of the two attempts to hear from the login shell.
const shellTimeout = 4 * time.Second

// nested matches what a Claude Code sets for the programs that it starts. Passed
// on, these would make ours act as a part of that one, or share its task list.
var nested = regexp.MustCompile(`^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|EFFORT|PROJECT_DIR|AGENT_SDK_VERSION)|` +
	`CLAUDE_CODE_(ENTRYPOINT|EXECPATH|SSE_PORT|TASK_LIST_ID|(CHILD|SESSION|MESSAGING|STARTER|PERSONS)_.*))$`)

// printPath means the same in sh, fish and csh. The tags set the answer apart
// from whatever the person's start-up files print.
const printPath = `/bin/sh -c 'printf "<login-path>%s</login-path>" "$PATH"'`

var printedPath = regexp.MustCompile(`<login-path>([^\x00\n]*?)</login-path>`)

// standardFolder matches the folders of the PATH that a desktop gives to an app.
var standardFolder = regexp.MustCompile(`^(/usr(/local)?)?/s?bin/?$`)

// Environment returns the environment in which to run Claude Code: the inherited
// one, less the traces of any Claude Code that started this program, with the
// login shell's PATH. It takes nothing else from that shell, where a stray API key
// would change who pays. It can take ten seconds if the shell hangs.
func Environment(ctx context.Context, inherited []string) []string {
	return thisSystem(inherited).environment(ctx, shellTimeout)
}

func (s system) environment(ctx context.Context, timeout time.Duration) []string {
	s.env = s.without(nested.MatchString)
	if s.windows() {
		return s.env
	}
	inherited := s.folders(s.get("PATH"))
	// What stands before the standard folders was put there on purpose, and stays first.
	lead := slices.IndexFunc(inherited, standardFolder.MatchString)
	if lead < 0 {
		lead = len(inherited)
	}
	var path []string
	for _, folder := range slices.Concat(inherited[:lead], s.loginPath(ctx, timeout), inherited) {
		if !slices.Contains(path, folder) {
			path = append(path, folder)
		}
	}
	env := s.without(func(name string) bool { return name == "PATH" })
	if len(path) == 0 {
		return env
	}
	return append(env, "PATH="+strings.Join(path, ":"))
}

// loginPath returns the folders on the login shell's PATH, or none if it does not say.
func (s system) loginPath(ctx context.Context, timeout time.Duration) []string {
	shell := s.get("SHELL")
	if !s.runnable(shell) {
		shell = "/bin/sh"
	}
	// Version managers hook into interactive shells only. But that is also where
	// people start tmux or another shell, which never runs our command.
	attempts := [][]string{{"-l", "-i", "-c", printPath}, {"-l", "-c", printPath}}
	if strings.HasSuffix(filepath.Base(shell), "csh") {
		attempts = [][]string{{"-c", printPath}} // It takes -l only by itself.
	}
	for _, args := range attempts {
		out, _ := probe(ctx, timeout, process.Spec{Path: shell, Args: args, Env: s.env})
		if found := printedPath.FindAllSubmatch(out, -1); found != nil {
			return s.folders(string(found[len(found)-1][1]))
		}
	}
	return nil
}

// firstOnPath returns the environment with some folders at the start of its PATH.
func (s system) firstOnPath(folders []string) []string {
	path := strings.Join(append(folders, cmp.Or(s.get("PATH"), "/usr/bin:/bin")), string(filepath.ListSeparator))
	return append(s.without(func(name string) bool { return strings.EqualFold(name, "PATH") }), "PATH="+path)
}
