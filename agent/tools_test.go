package agent

import (
	"maps"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"uuid"

	"tickmark/agent/agenttest"
)

func TestEveryToolAndOptionOfClaudeCodeIsClassified(t *testing.T) {
	// Some tools are only offered on Windows, unless they are asked for.
	for _, extra := range [][]string{nil, {"--tools=Glob,Grep,LSP,PowerShell", "--allowedTools=Glob,Grep"}} {
		rig := agenttest.New(t, nil)
		rig.Setenv("CLAUDE_CODE_USE_POWERSHELL_TOOL", "1")
		if shell, err := exec.LookPath("pwsh"); err == nil && runtime.GOOS != "windows" {
			rig.Setenv("PATH", "/usr/bin:/bin:"+filepath.Dir(shell))
		}
		session, err := Start(Launch{Program: Program{Path: rig.Claude, Args: extra}, Env: rig.Env, Folder: rig.Folder})
		if err != nil {
			t.Fatal(err)
		}
		session.Say(uuid.NewV4().String(), "Hello")
		for event := range session.Events() {
			if _, said := event.(Said); said {
				go session.Kill()
			}
		}
		offered := map[string][]string{}
		for _, request := range rig.Requests() {
			maps.Copy(offered, request.Options)
		}
		if len(offered) < 2 {
			t.Fatalf("the model was offered only %v", offered)
		}
		for name, options := range offered {
			tool, listed := tools[name]
			classified := strings.Fields(strings.ReplaceAll(tool.options, "!", ""))
			options = slices.DeleteFunc(options, func(option string) bool { return tool.tool == ToolOther || slices.Contains(classified, option) })
			if !listed || len(options) > 0 {
				t.Errorf("agent/tools.go does not classify %s %q", name, options)
			}
		}
	}
}
