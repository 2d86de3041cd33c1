package agenttest

import (
	"os/exec"
	"runtime"
	"slices"
	"testing"
)

// NeedBash skips the test where the CLI has no Bash for its tool and its hooks. On
// Windows that comes with Git. A rig calls it for any script that uses the tool.
func NeedBash(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil && runtime.GOOS == "windows" {
		t.Skip("it needs the Bash of Git for Windows")
	}
}

// On adds a phrase to the script, or replaces its steps.
func (r *Rig) On(phrase string, steps ...Step) {
	r.skipWithoutBash(steps)
	r.Model.On(phrase, steps...)
}

func (r *Rig) skipWithoutBash(steps []Step) {
	for _, step := range steps {
		if r.test != nil && slices.ContainsFunc(step.Blocks, func(b Block) bool { return b.Tool == "Bash" }) {
			NeedBash(r.test)
		}
	}
}
