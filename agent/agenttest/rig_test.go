package agenttest

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

func TestMain(m *testing.M) { Main(m) }

// ask runs one prompt through the real CLI and returns its result.
func ask(t *testing.T, rig *Rig, folder, prompt string, args ...string) gjson.Result {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), rig.Claude, append([]string{"-p", "--output-format", "json", "--permission-mode", "acceptEdits"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stdin = folder, rig.Env, strings.NewReader(prompt)
	out, err := cmd.Output()
	if !gjson.ValidBytes(out) {
		t.Errorf("no result: %v: %s", err, out)
	}
	return gjson.ParseBytes(out)
}

func TestOneRigServesSeveralFoldersAtOnce(t *testing.T) {
	t.Parallel()
	scenario := Scenario(t, "website")
	rig := scenario.Rig(t)
	rig.Setenv("CLAUDE_CODE_ENABLE_TODO_TOOLS", "1")
	var jobs sync.WaitGroup
	for _, folder := range []string{rig.Folder, rig.NewFolder("Café 2026 (コピー)")} {
		jobs.Go(func() {
			result := ask(t, rig, folder, scenario.Prompts[0])
			if files, _ := os.ReadDir(folder); len(files) != 3 {
				t.Errorf("%s holds %v, want three files", folder, files)
			}
			tasks := rig.TaskStore(result.Get("session_id").String())
			if len(tasks) != 3 || tasks[2].ID != "3" || tasks[2].Status != "completed" {
				t.Errorf("the store holds %+v", tasks)
			}
		})
	}
	jobs.Wait()
	first := rig.Requests()[0]
	if !slices.Contains(first.Tools, "Write") || first.System == "" || !strings.Contains(first.Text, scenario.Prompts[0]) {
		t.Errorf("the first request was %+v", first)
	}
	if !rig.Heard("created successfully") || rig.Heard("I'll plan this") {
		t.Error("Heard should cover tool results and leave out the model's own words")
	}
}

func TestPlanFileIsFilledIn(t *testing.T) {
	t.Parallel()
	rig := New(t, Script{"Plan it": {Do(Use("Write", Input{"file_path": "$PLAN", "content": "Pack"}))}})
	ask(t, rig, rig.Folder, "Plan it", "--permission-mode", "plan")
	if plans, _ := filepath.Glob(filepath.Join(rig.Home, ".claude", "plans", "*.md")); len(plans) != 1 {
		t.Errorf("plans = %v", plans)
	}
}

func TestFailReachesTheCLIAsAnAPIError(t *testing.T) {
	t.Parallel()
	rig := New(t, nil)
	rig.On("Hello", Fail(http.StatusBadRequest, "invalid_request_error", "no such luck"))
	if result := ask(t, rig, rig.Folder, "Hello"); !result.Get("is_error").Bool() || !strings.Contains(result.Raw, "no such luck") {
		t.Errorf("result = %s", result.Raw)
	}
}

func TestEveryScenarioLoads(t *testing.T) {
	for _, name := range ScenarioNames() {
		if s := Scenario(t, name); len(s.Prompts) == 0 || s.Outcome == "" {
			t.Errorf("%s: %+v", name, s)
		}
	}
	if step := Scenario(t, "bad-key").Replies["Hello there"][0]; step.Status != http.StatusUnauthorized {
		t.Errorf("an error step was read as %+v", step)
	}
}
