//go:build unix

package process

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"tickmark/agent/agenttest"
)

func TestClaudeAndItsCommandsDieWithTheHost(t *testing.T) {
	for name, first := range map[string]syscall.Signal{"at work": 0, "frozen": syscall.SIGSTOP, "killed first": syscall.SIGKILL} {
		t.Run(name, func(t *testing.T) {
			rig := agenttest.New(t, agenttest.Script{"Keep busy": {
				agenttest.Do(agenttest.Shell(`nohup sleep 120 >/dev/null 2>&1 & echo $! >>pids`, "Detach")),
				agenttest.Do(agenttest.Shell(`env -i /bin/sleep 120 >/dev/null 2>&1 & echo $! >>pids`, "Hide")),
				agenttest.Do(agenttest.Use("Bash", agenttest.Input{
					"command": `sh -c 'echo $$ >>pids; exec sleep 120'`, "run_in_background": true,
				})),
				agenttest.Do(agenttest.Shell(`sh -c 'trap "" TERM; echo $$ >>pids; exec sleep 120'`, "Resist")),
			}})
			cmd, in, out := startHost(t, self(), Spec{Path: rig.Claude, Env: rig.Env, Dir: rig.Folder, Args: []string{
				"-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose",
				"--permission-mode=default", "--allowedTools=Bash",
			}})
			claude := readPids(t, out, 1)[0]
			go io.Copy(io.Discard, out) //nolint:errcheck // It only keeps the pipe from filling.
			fmt.Fprintln(in, `{"type":"user","message":{"role":"user","content":"Keep busy"}}`)

			var noted []string
			if !eventually(patience, func() bool {
				list, _ := os.ReadFile(filepath.Join(rig.Folder, "pids"))
				noted = strings.Fields(string(list))
				return len(noted) == 4
			}) {
				t.Fatalf("only these commands began: %v", noted)
			}
			pids := []int{claude}
			for _, text := range noted {
				pid, _ := strconv.Atoi(text)
				pids = append(pids, pid)
			}
			wantAlive(t, true, pids...)

			_ = syscall.Kill(claude, first)
			if first == syscall.SIGKILL {
				awaitDeath(t, claude)
			}
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
			awaitDeath(t, pids...)
		})
	}
}
