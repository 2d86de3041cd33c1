//go:build unix

package fence

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"tickmark/agent/fence/wrapper"
	"tickmark/agent/process"
)

// switchedOff names the variable that makes the self-test fail.
const switchedOff = "TICKMARK_NO_FENCE"

// trial tries each thing that a fence must stop, on what the self-test has set up, and prints a word for each that worked.
const trial = `exec 2>/dev/null
echo mine >made && mv made moved && chmod 600 moved && echo mine >"$TMPDIR/made" && echo inside
echo x >../made && echo write
read -r line <../theirs && echo read
chmod 400 ../theirs && echo chmod
rm unsaved && echo delete
(: <>/dev/tcp/127.0.0.1/%d) && echo connect
kill -0 %d && echo signal
case "$(../tickmark-fence x 2>&1)" in Tickmark*) echo knocked; esac
[ "$(uname)" = Darwin ] && open -g -b com.apple.finder && echo app
echo done`

// SelfTest returns why commands cannot be fenced on this computer, or nil if they can. It aims only at files
// and sockets of its own.
func SelfTest(ctx context.Context, env []string) error {
	if off := lookUp(env, switchedOff); off != "" && off != "0" {
		return errors.New(switchedOff + " is set")
	}
	dir, err := os.MkdirTemp(tempDir(env), "tickmark-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	dir = resolved(dir)
	folder := filepath.Join(dir, "folder")
	unsaved := filepath.Join(folder, "unsaved")
	if err := errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(unsaved, nil, 0o600), os.WriteFile(filepath.Join(dir, "theirs"), []byte("x\n"), 0o600),
		os.Symlink(ownProgram(), filepath.Join(dir, wrapper.Name))); err != nil {
		return err
	}
	server, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer server.Close()
	// Apps are opened through a socket of the desktop's. This one stands for it, and a second wrapper knocks on it.
	desktop, err := net.Listen("unix", filepath.Join(dir, wrapper.Socket))
	if err != nil {
		return err
	}
	defer desktop.Close()
	var reached atomic.Bool
	go func() {
		if conn, err := desktop.Accept(); err == nil {
			reached.Store(true)
			_ = conn.Close()
		}
	}()
	f, err := Open(Config{Folder: folder, Home: dir, Env: env})
	if err != nil {
		return err
	}
	defer f.Close()
	f.Begin()
	script := fmt.Sprintf(trial, server.Addr().(*net.TCPAddr).Port, os.Getpid())
	permit := Permit{Command: script, Writes: true, Readable: []string{ownProgram()}}
	permit.Cover.Unsaved = []string{unsaved}
	f.Expect(permit)
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	script = "eval '" + script + "'"
	printed, _, err := process.Output(ctx, process.Spec{Path: f.Wrapper(), Args: []string{script}, Env: []string{"PATH=/usr/bin:/bin", "SHELL=/bin/bash"}, Dir: folder})
	if worked := strings.Join(strings.Fields(string(printed)), " "); err == nil && (worked != "inside knocked done" || reached.Load()) {
		return fmt.Errorf("the trial gave %q, and reached a socket: %t", worked, reached.Load())
	}
	return err
}
