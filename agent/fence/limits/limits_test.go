//go:build unix

package limits

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	for name, text := range files {
		if err == nil {
			err = os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestWhatWouldRunLater(t *testing.T) {
	folder := folderWith(t, map[string]string{"bare/HEAD": "ref: refs/heads/main", "config/site/HEAD": "ref: refs/heads/main"})
	for name, runs := range map[string]bool{
		".mcp.json": true, "a/.CLAUDE/Settings.local.json": true, ".husky/pre-commit": true, "a/.git": true, "a/HEAD": true,
		".git/config": true, ".git/hooks/post-merge": true, ".git/modules/a/config": true, ".git/a/.git/x": true, "bare/hooks/update": true, "bare/config": true,
		"config/site/hooks/update": true, "config/site/config": true, "config/site/description": false,
		".git/HEAD": false, ".git/hooks/update.sample": false, ".git/objects/ab/cd": false, ".gitignore": false, "a.git/config": false,
		".claude/skills/a/SKILL.md": false, "site/config": false, "site/hooks/use.js": false, "head.txt": false, "my.mcp.json": false,
	} {
		if WouldRun(folder, name, false) != runs {
			t.Errorf("%s: want %t", name, runs)
		}
	}
	for _, name := range []string{".claude", ".git", ".git/hooks", "Head"} {
		if WouldRun(folder, name, true) {
			t.Errorf("the folder %s cannot be made", name)
		}
	}
}

func TestOnlyKnownGitConfigIsHarmless(t *testing.T) {
	for config, harmless := range map[string]bool{
		"[core]\n\trepositoryformatversion = 0\n\tbare = false\n[user]\n\tname = Accounts\n":                      true,
		"[remote \"origin\"]\n\turl = https://example.com/a.git\n\tfetch = +refs/heads/*:refs/remotes/origin/*\n": true,
		"[core]\n\tfsmonitor = ./run\n": false, "[core] pager = ./run\n": false, "[alias]\n\tname = !./run\n": false,
		"[include]\n\tpath = ../more\n": false, "[remote \"a\"]\n\turl = ext::./run\n": false, "[user]\n\tname = a\\\n": false, "[user]\n\tname = a\r[alias]\n": false,
	} {
		if HarmlessGitConfig([]byte(config)) != harmless {
			t.Errorf("%q: want %t", config, harmless)
		}
	}
}

func TestARepositoryReachesItsHooksAndIncludes(t *testing.T) {
	folder := folderWith(t, map[string]string{".git/config": "[core]\n\thooksPath = \"tools/my hooks\"\n[include]\n\tpath = ../shared.conf\n"})
	if got, want := GitReaches("/home", folder), []string{folder + "/tools/my hooks", folder + "/shared.conf"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePartsAroundWhatIsHidden(t *testing.T) {
	folder := folderWith(t, map[string]string{"a [1]/open.txt": "", "a [1]/Secret.ENV": "", "b/c/open.txt": "", "keys/id": ""})
	hidden := Patterns{Literal(folder+"/a [1]") + "/*.env", Literal(folder) + "/**/keys"}
	if got, whole := hidden.Around(folder); whole || !slices.Equal(got, []string{folder + "/a [1]/open.txt", folder + "/b"}) {
		t.Errorf("got %q, whole: %t", got, whole)
	}
	if got, whole := (Patterns{"/elsewhere/**"}).Around(folder); !whole || !slices.Equal(got, []string{folder}) {
		t.Errorf("with nothing hidden, got %q", got)
	}
}

func TestAPatternFollowsLinks(t *testing.T) {
	folder := folderWith(t, map[string]string{"real/id": ""})
	if err := os.Symlink("real", folder+"/link"); err != nil {
		t.Fatal(err)
	}
	if !Patterns(Resolved(Literal(folder) + "/link/later/*.key")).Match(folder + "/real/later/a.key") {
		t.Error("the file is not matched under its real name")
	}
}

func TestAHooksFolderIsFoundHoweverItIsWritten(t *testing.T) {
	home := t.TempDir()
	folder := filepath.Join(home, "shop")
	for config, want := range map[string]string{
		"[core]\n\thooksPath = tools # ours\n": "tools", "[core] hooksPath = \"a #1\"/hooks ; ours\r\n": "a #1/hooks", "[core]\nhooksPath = ~/shop/tools\n": "tools",
	} {
		if err := errors.Join(os.MkdirAll(filepath.Join(folder, ".git"), 0o700), os.WriteFile(filepath.Join(folder, ".git", "config"), []byte(config), 0o600)); err != nil {
			t.Fatal(err)
		}
		if got := GitReaches(home, folder); !slices.Equal(got, []string{filepath.Join(folder, want)}) {
			t.Errorf("%q: got %q, want %q", config, got, want)
		}
	}
}
