package setup

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/mod/semver"
)

// place is a pattern of folders below a base, which is taken literally.
type place struct{ base, pattern string }

// usualPlaces returns the folders, among those that installers use, that exist.
// The official installer's comes first.
func (s system) usualPlaces() []string {
	var folders []string
	for _, p := range s.places() {
		if !filepath.IsAbs(p.base) {
			continue
		}
		found, _ := fs.Glob(os.DirFS(p.base), p.pattern)
		slices.SortStableFunc(found, func(a, b string) int { return semver.Compare(versionIn(b), versionIn(a)) })
		for _, folder := range found {
			folders = append(folders, filepath.Join(p.base, folder))
		}
	}
	return folders
}

func (s system) places() []place {
	home := s.home()
	if s.windows() {
		local, roaming, programs := s.get("LOCALAPPDATA"), s.get("APPDATA"), s.get("PROGRAMFILES")
		return []place{
			{home, ".local/bin"},
			{local, "Microsoft/WinGet/Links"},
			{local, "Microsoft/WinGet/Packages/Anthropic.ClaudeCode_*"},
			{programs, "WinGet/Links"},
			{programs, "WinGet/Packages/Anthropic.ClaudeCode_*"},
			{roaming, "npm"},
			{s.get("NVM_SYMLINK"), "."},
			{programs, "nodejs"},
			{s.get("NVM_HOME"), "v*"},
			{local, "pnpm"},
			{local, "Volta/bin"},
			{home, "scoop/shims"},
			{home, ".bun/bin"},
		}
	}
	root := s.root + string(filepath.Separator)
	brew, data, pnpm := "home/linuxbrew/.linuxbrew/bin", ".local/share", ".local/share/pnpm"
	if s.goos == "darwin" {
		brew, data, pnpm = "opt/homebrew/bin", "Library/Application Support", "Library/pnpm"
	}
	return []place{
		{home, ".local/bin"},
		{root, brew},
		{root, "usr/local/bin"},
		{root, "usr/bin"},
		{home, ".claude/local"},
		{home, ".npm-global/bin"},
		{s.get("NVM_DIR"), "versions/node/*/bin"},
		{home, ".nvm/versions/node/*/bin"},
		{home, data + "/fnm/node-versions/*/installation/bin"},
		{home, pnpm},
		{home, ".volta/bin"},
		{home, ".bun/bin"},
		{home, ".nix-profile/bin"},
	}
}

var versionNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

// versionIn returns the first version number in text, as semver wants it.
func versionIn(text string) string { return "v" + versionNumber.FindString(text) }
