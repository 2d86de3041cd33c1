//go:build unix

package process

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// guardScript keeps the last whole line of its input. When the input ends, which
// the death of this program brings about, it runs this program again to end the
// family that the line describes. Until then it costs one idle shell. The app's
// name is kept out of the text, so that killing by that name spares the guard.
const guardScript = `trap '' HUP INT TERM; unset TMOUT
while read -r line; do last=$line; done
export ` + orphansVariable + `="$last"; exec "$GUARD_PROGRAM"`

const orphansVariable = "GUARD_ORPHANED_FAMILY"

// init is where the guard's run of this program begins and ends. Being here and
// not in main, it works in every binary that can start a child, tests included.
func init() {
	description, ok := os.LookupEnv(orphansVariable)
	if !ok {
		return
	}
	var f family
	if json.Unmarshal([]byte(description), &f) == nil {
		surveyor(f.survey).end()
	}
	os.Exit(0)
}

// guard ends one family if this program dies without having done so.
type guard struct {
	cmd  *exec.Cmd
	pipe io.WriteCloser
	told []byte
}

func startGuard(f *family) (*guard, error) {
	cmd := exec.Command("/bin/sh", "-c", guardScript)
	// In a session of its own it survives a signal to this program's whole group.
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true}
	program, held, err := ownProgram()
	if err != nil {
		return nil, err
	}
	if held != nil {
		defer func() { _ = held.Close() }()
		cmd.ExtraFiles = []*os.File{held}
	}
	cmd.Env = append(os.Environ(), "GUARD_PROGRAM="+program)
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	g := &guard{cmd: cmd, pipe: pipe}
	g.tell(f)
	return g, nil
}

// tell brings the guard up to date.
func (g *guard) tell(f *family) {
	line, err := json.Marshal(f)
	if err != nil || bytes.Equal(line, g.told) {
		return
	}
	g.told = line
	_, _ = g.pipe.Write(append(line, '\n'))
}

// dismiss ends the guard without setting it off.
func (g *guard) dismiss() {
	_ = g.cmd.Process.Kill()
	_ = g.cmd.Wait()
}
