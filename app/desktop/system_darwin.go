package desktop

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// appleScript runs a fixed script, which finds all outside text in argv. The
// first argument is ours, so that no later one is taken for an option.
func appleScript(ctx context.Context, script string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "/usr/bin/osascript", append([]string{"-e", "on run argv\n" + script + "\nend run", appName}, args...)...)
	out, err := cmd.Output()
	return strings.TrimSuffix(string(out), "\n"), err
}

func alert(title, text string) error {
	_, err := appleScript(context.Background(), "activate\ndisplay alert (item 2 of argv) message (item 3 of argv) as critical", title, text)
	return err
}

func open(target string) error { return launch("/usr/bin/open", target) }

func reveal(path string) error { return launch("/usr/bin/open", "-R", path) }

func choose(c choice) ([]string, error) {
	command := map[choiceKind]string{
		oneFolder: "choose folder",
		oneFile:   "choose file",
		manyFiles: "choose file multiple selections allowed true",
		newFile:   "choose file name default name (item 4 of argv)",
	}[c.kind] + " with prompt (item 2 of argv)"
	if c.start != "" {
		command += " default location (POSIX file (item 3 of argv) as alias)"
	}
	// Patterns are not passed on: the dialog greys out extensions that macOS has no type for.
	// Each path ends in "/./", which none holds, though one may hold a newline.
	out, err := appleScript(context.Background(), `activate
		set pathText to ""
		repeat with oneItem in ((`+command+`) as list)
			set pathText to pathText & POSIX path of (contents of oneItem) & "/./"
		end repeat
		return pathText`, c.title, c.start, c.name)

	const userCancelled = "(-128)"
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && strings.Contains(string(exit.Stderr), userCancelled) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoDialog, err)
	}
	paths := strings.Split(strings.TrimSuffix(out, "/./"), "/./")
	for i, path := range paths {
		paths[i] = filepath.Clean(path)
	}
	return paths, nil
}
