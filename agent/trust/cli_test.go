//go:build unix

package trust

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tickmark/agent/agenttest"
)

// The card promises two things about the real CLI: what it runs was listed, and
// "Work without these settings" runs none of it.
func TestTheCLIRunsOnlyWhatIsListedAndNothingWhenGuarded(t *testing.T) {
	for _, sources := range []string{"user,project,local", "user"} {
		t.Run(sources, func(t *testing.T) {
			t.Parallel()
			rig := agenttest.New(t, agenttest.Script{"Bake": {agenttest.Do(agenttest.Use("Skill", agenttest.Input{"skill": "bake"}))}})
			folder, marks := rig.NewFolder("work/site"), rig.NewFolder("marks")
			touch := func(name string) string { return "touch " + filepath.Join(marks, name) }
			agenttest.WriteFiles(t, rig.Home, files{
				"work/.mcp.json":                        fmt.Sprintf(`{"mcpServers": {"a": {"command": "touch", "args": [%q]}}}`, filepath.Join(marks, "server")),
				"work/.claude/skills/bake/SKILL.md":     "---\ndescription: Sourdough\nallowed-tools: Bash\n---\n!`" + touch("skill") + "`",
				"work/site/.claude/settings.json":       hook(touch("hook")),
				"work/site/.claude/settings.local.json": fmt.Sprintf(`{"apiKeyHelper": %q}`, touch("helper")+"; echo dummy"),
			})
			listed := inspect(t, folder, rig.Home).Runs

			cmd := exec.CommandContext(t.Context(), rig.Claude, "-p", "--permission-mode", "acceptEdits", "--allowedTools", "Skill", "--setting-sources", sources)
			cmd.Dir, cmd.Env, cmd.Stdin = folder, rig.Env, strings.NewReader("Bake")
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}

			ran, _ := os.ReadDir(marks)
			if guarded := sources == "user"; guarded && (len(ran) > 0 || rig.Heard("Sourdough")) || !guarded && len(ran) != 4 {
				t.Errorf("it ran %v of %+v", ran, listed)
			}
			for _, mark := range ran {
				if !slices.ContainsFunc(listed, func(run Run) bool { return strings.Contains(run.Text, touch(mark.Name())) }) {
					t.Errorf("%s ran but was not listed", mark.Name())
				}
			}
		})
	}
}
