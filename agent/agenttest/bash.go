package agenttest

import (
	"os/exec"
	"runtime"
	"slices"
)

// hasBash reports whether the CLI offers its Bash tool here. On Windows the tool
// comes with Git.
func hasBash() bool {
	_, err := exec.LookPath("git")
	return runtime.GOOS != "windows" || err == nil
}

// On adds a phrase to the script, or replaces its steps. It skips the rig's test
// if the steps need a Bash that is not here.
func (r *Rig) On(phrase string, steps ...Step) {
	r.skipWithoutBash(steps)
	r.Model.On(phrase, steps...)
}

func (r *Rig) skipWithoutBash(steps []Step) {
	for _, step := range steps {
		if r.test != nil && slices.ContainsFunc(step.Blocks, func(b Block) bool { return b.Tool == "Bash" }) && !hasBash() {
			r.test.Skip("it needs the Bash of Git for Windows")
		}
	}
}
