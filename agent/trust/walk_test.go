//go:build unix

package trust

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

func TestParentsAlongBothPathsCount(t *testing.T) {
	home, folder := newHome(t, files{"work/.claude/settings.json": hook("real"), "desk/.claude/settings.json": hook("given")})
	link := filepath.Join(home, "desk", "Café 2026 (コピー)")
	if err := os.Symlink(folder, link); err != nil {
		t.Fatal(err)
	}
	if got := inspect(t, link, home); !slices.Equal(texts(got, Hook), []string{"real", "given"}) {
		t.Errorf("%+v", got)
	}
}

func TestPipesDevicesAndLoopsDoNotHoldItUp(t *testing.T) {
	home, folder := newHome(t, files{"work/site/.claude/aaa/bake/SKILL.md": "", "work/site/.claude/settings.local.json": hook("./pipe")})
	tree := filepath.Join(folder, ".claude")
	if err := errors.Join(
		syscall.Mkfifo(filepath.Join(folder, ".mcp.json"), 0o600),
		syscall.Mkfifo(filepath.Join(folder, "pipe"), 0o600),
		syscall.Mkfifo(filepath.Join(folder, ".git"), 0o600),
		syscall.Mkfifo(filepath.Join(home, "work", ".claude"), 0o600),
		os.Symlink("/dev/zero", filepath.Join(tree, "settings.json")),
		os.Symlink("self", filepath.Join(tree, "self")),
		os.Symlink(".", filepath.Join(tree, "aaa", "again")),
		os.Symlink("aaa", filepath.Join(tree, "skills")),
	); err != nil {
		t.Fatal(err)
	}
	got := inspect(t, folder, home)
	if !slices.Equal(texts(got, Unreadable), []string{".mcp.json", "settings.json"}) || !slices.Equal(texts(got, Skill), []string{"bake"}) {
		t.Errorf("%+v", got)
	}
}

func TestAHugeTreeIsCutShortAndHidesNoSettings(t *testing.T) {
	home, folder := newHome(t, files{"work/site/.claude/bulk/0": "", "work/.claude/settings.json": hook("parent")})
	bulk := filepath.Join(folder, ".claude", "bulk")
	for i := 1; i <= maxEntries; i++ {
		if err := os.WriteFile(filepath.Join(bulk, fmt.Sprint(i)), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got := inspect(t, folder, home)
	if !slices.Equal(texts(got, Unreadable), []string{"bulk"}) || len(texts(got, Hook)) != 1 || len(got.Files) != 2 {
		t.Errorf("%d files, and runs %+v", len(got.Files), got.Runs)
	}
}
