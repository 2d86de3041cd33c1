package setup

import (
	"bytes"
	"context"
	"os"
	"path/filepath"

	"tickmark/agent"
	"tickmark/agent/process"
)

// InstallerURL returns the address of Anthropic's official installer for this system.
func InstallerURL() string { return "https://claude.ai/" + thisSystem(nil).installerName() }

// Install downloads the whole installer from source and only then runs it. Each
// line that it prints goes to progress, which must not block. A failure is an *Error.
func Install(ctx context.Context, source string, env []string, progress func(line string)) error {
	script, err := download(ctx, source)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return err
	}
	folder, remove, err := privateFolder()
	if err != nil {
		return &Error{LastWords: err.Error()}
	}
	defer remove()
	spec, err := thisSystem(env).installer(folder, script)
	if err != nil {
		return err
	}
	return follow(ctx, spec, progress)
}

// Update runs Claude Code's own updater, reporting as Install does. Check again
// afterwards: a copy that Homebrew or WinGet manages may only say so, and succeed.
func Update(ctx context.Context, program agent.Program, env []string, progress func(line string)) error {
	return follow(ctx, specOf(program, env, "update"), progress)
}

func (s system) installerName() string {
	if s.windows() {
		return "install.ps1"
	}
	return "install.sh"
}

// installer saves the script in folder and returns the way to run it.
func (s system) installer(folder string, script []byte) (process.Spec, error) {
	file := filepath.Join(folder, s.installerName())
	shell, folders := "bash", append(s.folders(s.get("PATH")), s.root+"/bin")
	spec := process.Spec{Args: []string{file}, Env: s.env}
	if s.windows() {
		shell, folders = "powershell.exe", []string{filepath.Join(s.get("SYSTEMROOT"), "System32/WindowsPowerShell/v1.0")}
		spec.Args = []string{"-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File", file}
		// A module path inherited from PowerShell 7 hides this one's own commands.
		spec.Env = s.without(func(name string) bool { return name == "PSMODULEPATH" })
		// Without the mark, Windows PowerShell reads a file in the local code page.
		mark := []byte("\uFEFF")
		script = append(mark, bytes.TrimPrefix(script, mark)...)
	}
	if spec.Path = s.lookIn(folders, shell); spec.Path == "" {
		return spec, &Error{LastWords: "the installer needs " + shell + ", which was not found"}
	}
	if err := os.WriteFile(file, script, 0o600); err != nil {
		return spec, &Error{LastWords: err.Error()}
	}
	return spec, nil
}
