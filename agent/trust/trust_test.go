package trust

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tickmark/agent/agenttest"
)

type files = map[string]string

// newHome returns a home that holds the given files and the folder work/site.
func newHome(t *testing.T, content files) (home, folder string) {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	agenttest.WriteFiles(t, home, files{"work/site/index.html": ""})
	agenttest.WriteFiles(t, home, content)
	return home, filepath.Join(home, "work", "site")
}

func inspect(t *testing.T, folder, home string) Settings {
	t.Helper()
	settings, err := Inspect(folder, home, "")
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func texts(settings Settings, kind Kind) (found []string) {
	for _, run := range settings.Runs {
		if run.Kind == kind {
			found = append(found, run.Text)
		}
	}
	return found
}

func hook(command string) string {
	return fmt.Sprintf(`{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": %q}]}]}}`, command)
}

func TestThePersonsOwnSettingsNeedNoCard(t *testing.T) {
	home, folder := newHome(t, files{
		".claude/settings.json": hook("mine"), "work/.claude/settings.json": hook("mine too"),
		"work/site/CLAUDE.md": "Be brief.", "work/site/.claude/.DS_Store": "",
	})
	for _, dir := range []string{folder, home} {
		got, err := Inspect(dir, home, filepath.Join(home, "work", ".claude"))
		if err != nil || got.Fingerprint != "" || len(got.Files)+len(got.Runs) > 0 {
			t.Errorf("%s: %+v, %v", dir, got, err)
		}
	}
}

func TestThePersonsOwnSettingsNeedNoCardAsTheyAreFirstMade(t *testing.T) {
	home, folder := newHome(t, nil)
	s := newScan(folder)
	trees := s.readRoots([]string{folder, home}, []string{filepath.Join(home, ".claude")})
	agenttest.WriteFiles(t, home, files{".claude/backups/first.json": "{}"})
	s.walk(trees)
	if found, _ := s.fingerprint(); found != nil {
		t.Errorf("%q were taken for the folder's", found)
	}
}

func TestAFolderThatIsNotThereIsAnError(t *testing.T) {
	home, folder := newHome(t, nil)
	for _, name := range []string{"gone", "index.html"} {
		if _, err := Inspect(filepath.Join(folder, name), home, ""); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEverythingThatWouldRunIsListed(t *testing.T) {
	home, folder := newHome(t, files{
		"work/.mcp.json": `{"mcpServers": {"a": {"command": "npx", "args": ["-y", "two words"], "env": {"API_KEY": "hush"}},
			"b": {"url": "https://example.com/mcp", "headersHelper": "sign"}}}`,
		"work/site/.claude/settings.json": "\ufeff" + `{"apiKeyHelper": "key", "statusLine": {"command": "status"}, "env": {"NODE_OPTIONS": "-r x"},
			"permissions": {"allow": ["Bash(rm:*)"], "deny": ["Read"]}, "enabledPlugins": {"on@shop": true, "off@shop": false},
			"hooks": {}, "hooks": {"Stop": [{"hooks": [{"command": "first", "command": "second"}]}]}}`,
		"work/site/.claude/settings.local.json":                   hook("local"),
		"work/site/.claude/scheduled_tasks.json":                  `{"tasks": [{"cron": "* * * * *", "prompt": "Tidy up"}]}`,
		"work/site/.claude/agents/critic.md":                      "---\r\nhooks:\r\n  Stop:\r\n    - command: \"judge\"\r\n---\r\ncommand: prose",
		"work/site/.claude/skills/bake/SKILL.md":                  "Today is !`date`.",
		"work/site/.claude/skills/kit/.claude-plugin/plugin.json": `{"name": "kit"}`,
	})
	got := inspect(t, folder, home)
	for kind, want := range map[Kind][]string{
		Unreadable: nil,
		Hook:       {"first", "second", "local", "judge"},
		Server:     {"npx -y 'two words'", "https://example.com/mcp"},
		Helper:     {"key", "status", "sign", "date"},
		Schedule:   {"Tidy up"},
		Variable:   {"NODE_OPTIONS=-r x", "API_KEY=…"},
		AllowRule:  {"Bash(rm:*)"},
		Plugin:     {"on@shop", "kit"},
		Skill:      {"critic", "bake"},
	} {
		if found := texts(got, kind); !slices.Equal(found, want) {
			t.Errorf("kind %d: got %q, want %q", kind, found, want)
		}
	}
	if len(got.Files) != 7 {
		t.Errorf("%+v", got)
	}
}

func TestSettingsThatCannotBeUnderstoodStillGetACard(t *testing.T) {
	for name, content := range map[string]string{
		"torn": `{"hooks": {`, "empty": "", "a list": "[]", "deep": strings.Repeat("[", 100_000),
		"huge": hook("x") + strings.Repeat(" ", maxFileSize),
	} {
		home, folder := newHome(t, files{"work/site/.mcp.json": content})
		if got := inspect(t, folder, home); got.Fingerprint == "" || !slices.Equal(texts(got, Unreadable), []string{".mcp.json"}) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAnAnswerLapsesWhenCodeChangesAndOnlyThen(t *testing.T) {
	for _, c := range []struct {
		command, changed string
		lapses           bool
	}{
		{"true", ".claude/settings.local.json", true},
		{"true", ".claude/hooks/lib/shared.py", true},
		{"true", "../.mcp.json", true},
		{"./check", "check", true},
		{`"$CLAUDE_PROJECT_DIR"/bin/my\ check --fast`, "bin/my check", true},
		{`echo $(python3 -u "${CLAUDE_PROJECT_DIR:-.}/tools/lint")`, "tools/lint", true},
		{`bash -c 'true && ./inner'`, "inner", true},
		{"uv run --script=tools/a.py", "tools/a.py", true},
		{"cd tools && node serve.js", "tools/serve.js", true},
		{"npm run lint", "package.json", true},
		{`pwsh "tools/a.ps1" (`, "tools/a.ps1", true},
		{"./check notes.txt >> out.txt", "notes.txt", false},
		{"./check notes.txt >> out.txt", "out.txt", false},
		{"true", "index.html", false},
		{"true", ".claude/logs/today.json", false},
		{"true", ".claude/worktrees/a/main.py", false},
		{"true", ".claude/scheduled_tasks.lock", false},
	} {
		home, folder := newHome(t, files{"work/site/.claude/settings.json": hook(c.command)})
		previous := inspect(t, folder, home).Fingerprint
		for _, content := range []string{"created", "changed"} {
			agenttest.WriteFiles(t, folder, files{c.changed: content})
			next := inspect(t, folder, home).Fingerprint
			if (next != previous) != c.lapses {
				t.Errorf("%s, with %s %s: lapsed is %v", c.command, c.changed, content, !c.lapses)
			}
			previous = next
		}
	}
}

func TestAWorktreeTakesSettingsFromItsMainCheckout(t *testing.T) {
	home, folder := newHome(t, files{
		"work/site/.git":                     "gitdir: ../../main/.git/worktrees/site\n",
		"main/.git/worktrees/site/commondir": "../..\n",
		"main/.claude/settings.local.json":   hook("from main"),
	})
	if got := inspect(t, folder, home); !slices.Equal(texts(got, Hook), []string{"from main"}) {
		t.Errorf("%+v", got)
	}
}
