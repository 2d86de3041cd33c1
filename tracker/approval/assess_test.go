package approval

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
)

func TestASearchFollowsNoLinkThatTheCommandWouldNot(t *testing.T) {
	top := paths.Real(t.TempDir())
	agenttest.WriteFiles(t, top, map[string]string{"folder/a.tmp": "", "folder/sub/b.tmp": "", "private/sub/c.tmp": ""})
	folder := filepath.Join(top, "folder")
	for link, target := range map[string]string{"sub/up": "..", "current": ".", "out": "../private"} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Skip("links need a privilege here")
		}
	}
	for text, want := range map[string]struct {
		risk  tracker.Risk
		named []string
	}{
		"find . -name '*.tmp' -delete": {tracker.Undoable, []string{"a.tmp", "sub/b.tmp"}},
		"rm o*/sub/*.tmp":              {tracker.RiskOutside, nil},
		"find o*/sub -type f -delete":  {tracker.RiskOutside, nil},
	} {
		action := Read(agent.Call{Tool: agent.ToolShell, Command: text}, "", Places{Folder: folder, Attachments: filepath.Join(top, "none")})
		got := action.Assess(t.Context(), &checkpoint.Coverage{})
		if got.Risk != want.risk || !slices.Equal(slices.Sorted(slices.Values(got.Named)), want.named) {
			t.Errorf("%s: %+v", text, got)
		}
		if again := action.Assess(t.Context(), &checkpoint.Coverage{}); !reflect.DeepEqual(again, got) {
			t.Errorf("%s: the second assessment is %+v", text, again)
		}
	}
}
