package approval

import (
	"fmt"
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

func TestOnlyWhatCannotBeUndoneIsSaidToBeSo(t *testing.T) {
	folder := paths.Real(t.TempDir())
	agenttest.WriteFiles(t, folder, map[string]string{"repo/.git/HEAD": "", "repo/v.txt": ""})
	assess := func(text string) Assessment {
		action := Read(agent.Call{Tool: agent.ToolShell, Command: text}, "", Places{Folder: folder, Attachments: filepath.Join(folder, "none")})
		return action.Assess(t.Context(), Given{Coverage: &checkpoint.Coverage{Gaps: []checkpoint.Gap{{Path: "repo/.git", Reason: checkpoint.GapGit}}}})
	}
	for text, want := range map[string]tracker.Risk{
		"rm -rf repo/*":                   tracker.Undoable,
		"rm -rf repo/.g*":                 tracker.RiskHistory,
		"shopt -s dotglob; rm -rf repo/*": tracker.RiskHistory,
		"cd repo; git checkout -- v.txt":  tracker.RiskBeyond,
		"cd repo; git checkout -f main":   tracker.RiskHistory,
	} {
		if got := assess(text).Risk; got != want {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
	if got := assess("pip install x --retries 0").Acts[0].Names; !slices.Equal(got, []string{"x"}) {
		t.Errorf("it installs %q", got)
	}
}

func TestAReadThatClaudeCodeAsksAboutIsNeverTakenForHarmless(t *testing.T) {
	top := paths.Real(t.TempDir())
	places := Places{Folder: filepath.Join(top, "folder"), Home: top, Attachments: filepath.Join(top, "attached")}
	for call, harmless := range map[agent.Call]bool{
		{Tool: agent.ToolRead, Path: filepath.Join(places.Attachments, "a.pdf")}:                true,
		{Tool: agent.ToolRead, Path: "~someone/diary.txt"}:                                      false,
		{Tool: agent.ToolSearch, Name: "Grep", Path: "~"}:                                       false,
		{Tool: agent.ToolSearch, Name: "Glob", Text: "/c/Users/*"}:                              false,
		{Tool: agent.ToolSearch, Name: "Glob", Path: places.Attachments, Text: "*/../../*.txt"}: false,
	} {
		if got := Decide(Situation{}, Read(call, "", places).Assess(t.Context(), Given{Coverage: &checkpoint.Coverage{}})).Allow; got != harmless {
			t.Errorf("%+v goes ahead: %t", call, got)
		}
	}
}

func TestASearchFollowsNoLinkThatTheCommandWouldNot(t *testing.T) {
	top := paths.Real(t.TempDir())
	agenttest.WriteFiles(t, top, map[string]string{"folder/a.tmp": "", "folder/sub/b.tmp": "", "private/sub/c.tmp": ""})
	folder := filepath.Join(top, "folder")
	for link, target := range map[string]string{"sub/up": "..", "current": ".", "out": "../private"} {
		_ = os.Symlink(target, filepath.Join(folder, link)) // Wine makes none, and reports no error.
		if _, err := os.Lstat(filepath.Join(folder, link)); err != nil {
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
		got := action.Assess(t.Context(), Given{Coverage: &checkpoint.Coverage{}})
		if got.Risk != want.risk || !slices.Equal(slices.Sorted(slices.Values(got.Acts[len(got.Acts)-1].Names)), want.named) && want.named != nil {
			t.Errorf("%s: %+v", text, got)
		}
		if again := action.Assess(t.Context(), Given{Coverage: &checkpoint.Coverage{}}); !reflect.DeepEqual(again, got) {
			t.Errorf("%s: the second assessment is %+v", text, again)
		}
	}
}

func TestAFolderIsAskedForWithoutThoseInsideIt(t *testing.T) {
	top := paths.Real(t.TempDir())
	agenttest.WriteFiles(t, top, map[string]string{"folder/f": "", "tax/f": "", "tax/2025/f": "", "tax/2026/f": "", "tax-old/f": ""})
	call := agent.Call{Tool: agent.ToolShell, Command: "cat ~/tax/f ~/tax/2025/f ~/tax/2026/f ~/tax-old/f"}
	got := Read(call, "", Places{Folder: filepath.Join(top, "folder"), Home: top}).Assess(t.Context(), Given{Coverage: &checkpoint.Coverage{}})
	want := granting(tracker.NeedFolders, tracker.RuleRead, []string{filepath.Join(top, "tax"), filepath.Join(top, "tax-old")})
	if !reflect.DeepEqual(got.Unmet, []Unmet{want}) {
		t.Errorf("it asks for %+v", got.Unmet)
	}
}

func TestOnlyTheGapsThatACommandTouchesAreAtRisk(t *testing.T) {
	var coverage checkpoint.Coverage
	for _, path := range []string{"films/a.mp4", "films/old/b.mp4", "films2", "locked"} {
		coverage.Gaps = append(coverage.Gaps, checkpoint.Gap{Path: path, Reason: checkpoint.GapUnreadable})
	}
	coverage.Gaps = append(coverage.Gaps, checkpoint.Gap{Path: "site/node_modules", Reason: checkpoint.GapRebuilt})
	places := Places{Folder: paths.Real(t.TempDir())}
	agenttest.WriteFiles(t, places.Folder, map[string]string{"new/a.js": ""})
	for text, want := range map[string][]string{
		"rm films/c.mp4":                  nil,
		"rm films/a.mp4":                  {"films/a.mp4"},
		"rm -r films":                     {"films/a.mp4", "films/old/b.mp4"},
		"rm locked/sub/one":               {"locked"},
		"rm -r .":                         {"films/a.mp4", "films/old/b.mp4", "films2", "locked", "site/node_modules"},
		"cp new/a.js site":                nil,
		"cp new/a.js site/node_modules/b": {"site/node_modules"},
		"cp -r new/. site":                {"site/node_modules"},
	} {
		got := Read(agent.Call{Tool: agent.ToolShell, Command: text}, "", places).Assess(t.Context(), Given{Coverage: &coverage})
		if !slices.Equal(got.AtRisk, want) {
			t.Errorf("%s: %q, want %q", text, got.AtRisk, want)
		}
	}
}

func BenchmarkDeleting2000FilesBeside20000ThatAreOnlineOnly(b *testing.B) {
	folder, files := paths.Real(b.TempDir()), map[string]string{}
	var coverage checkpoint.Coverage
	for i := range 20_000 {
		files[fmt.Sprint(i%2000, ".tmp")] = ""
		coverage.Gaps = append(coverage.Gaps, checkpoint.Gap{Path: fmt.Sprint("photos/", i, ".jpg"), Reason: checkpoint.GapOnlineOnly})
	}
	agenttest.WriteFiles(b, folder, files)
	action := Read(agent.Call{Tool: agent.ToolShell, Command: "rm *.tmp"}, "", Places{Folder: folder})
	for b.Loop() {
		action.Assess(b.Context(), Given{Coverage: &coverage})
	}
}
