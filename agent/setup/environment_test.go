package setup

import (
	"os/exec"
	"slices"
	"testing"
	"time"
)

func TestTracesOfAnotherClaudeAreDropped(t *testing.T) {
	kept := []string{
		"HTTPS_PROXY=http://proxy:8080", "no_proxy=localhost", "NODE_EXTRA_CA_CERTS=/ca.pem", "SSL_CERT_FILE=/ca.pem",
		"CLAUDE_CODE_CLIENT_CERT=/me.pem", "CLAUDE_CONFIG_DIR=/config", "CLAUDE_CODE_USE_BEDROCK=1", "ANTHROPIC_API_KEY=dummy",
	}
	dropped := []string{"CLAUDECODE=1", "CLAUDE_CODE_CHILD_SESSION=1", "CLAUDE_CODE_SESSION_ID=a", "CLAUDE_CODE_ENTRYPOINT=cli", "CLAUDE_CODE_MESSAGING_TOKEN=a"}
	home := "HOME=" + t.TempDir()
	inherited := slices.Concat(dropped, kept, []string{home})
	s := thisSystem(Environment(t.Context(), inherited))
	if got := s.without(func(name string) bool { return name == "PATH" }); !slices.Equal(got, append(kept, home)) {
		t.Errorf("got %q", got)
	}
	if inherited[0] != dropped[0] {
		t.Error("the caller's slice was changed")
	}
	windows := system{goos: "windows", env: []string{"ClaudeCode=1", `Path=C:\bin`, `=C:=C:\`}}
	if got := windows.environment(t.Context(), 0); !slices.Equal(got, windows.env[1:]) {
		t.Errorf("on Windows got %q", got)
	}
}

func TestOnlyPathComesFromTheLoginShell(t *testing.T) {
	const posix = "echo Welcome; printf 'no newline'; export ANTHROPIC_API_KEY=stray PATH=\"/my tools:.:$PATH\"; read -r answer\n"
	for shell, file := range map[string][2]string{
		"sh":   {".profile", posix},
		"bash": {".bash_profile", posix},
		"zsh":  {".zshrc", posix},
		"fish": {".config/fish/config.fish", "echo Welcome; set -x ANTHROPIC_API_KEY stray; set -x PATH '/my tools' . $PATH\n"},
		"tcsh": {".tcshrc", "echo Welcome\nsetenv ANTHROPIC_API_KEY stray\nsetenv PATH \"/my tools:.:$PATH\"\n"},
	} {
		t.Run(shell, func(t *testing.T) {
			needUnix(t)
			path, err := exec.LookPath(shell)
			if err != nil {
				t.Skip(err)
			}
			home := t.TempDir()
			put(t, home, file[0], file[1])
			// Without this folder fish leaves a process behind to fill it.
			put(t, home, ".cache/fish/generated_completions/none", "")
			env := Environment(t.Context(), []string{"HOME=" + home, "SHELL=" + path, "PATH=/venv/bin:/usr/bin:/bin"})
			s := thisSystem(env)
			folders := s.folders(s.get("PATH"))
			if len(env) != 3 || len(folders) < 4 || !slices.Equal(folders[:2], []string{"/venv/bin", "/my tools"}) || !slices.Contains(folders, "/bin") {
				t.Errorf("got %q", env)
			}
		})
	}
}

func TestALoginShellThatMisbehaves(t *testing.T) {
	needUnix(t)
	for _, c := range []struct {
		name, script, want string
		patience           time.Duration
	}{
		{"hangs", "sleep 120", "/usr/bin:/bin", 100 * time.Millisecond},
		{"fails", "exit 1", "/usr/bin:/bin", time.Minute},
		{"leaves a process behind", `sleep 120 & PATH=/brew; eval "$4"`, "/brew:/usr/bin:/bin", time.Minute},
		{"starts another shell when interactive", `[ "$2" = -i ] && exec sh; PATH=/brew; eval "$3"`, "/brew:/usr/bin:/bin", time.Minute},
	} {
		shell := put(t, t.TempDir(), "shell", "#!/bin/sh\n"+c.script)
		env := thisSystem([]string{"SHELL=" + shell, "PATH=/usr/bin:/bin:."}).environment(t.Context(), c.patience)
		if got := thisSystem(env).get("PATH"); got != c.want {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}
