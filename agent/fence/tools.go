package fence

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"tickmark/agent/fence/limits"
)

var system = sync.OnceValue(func() (all []string) {
	folders := []string{
		"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/opt", "/etc", "/proc", "/sys", "/snap", "/nix/store", "/home/linuxbrew/.linuxbrew",
		"/var/cache/fontconfig", "/var/lib/libreoffice", "/var/spool/libreoffice", "/var/lib/texmf", "/var/lib/ghostscript",
	}
	if runtime.GOOS == "darwin" {
		// /System also holds /System/Volumes/Data, which is all of the person's.
		folders = []string{
			"/usr", "/bin", "/sbin", "/opt", "/private/etc", "/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes", "/Applications",
			"/Library/Apple", "/Library/Developer", "/Library/Fonts", "/Library/Frameworks", "/Library/Java", "/Library/Perl", "/Library/Python",
			"/Library/Ruby", "/Library/TeX", "/private/var/db/timezone", "/private/var/db/dyld", "/private/var/select",
		}
	}
	for _, folder := range folders {
		if _, err := os.Stat(folder); err == nil && !slices.Contains(all, resolved(folder)) {
			all = append(all, resolved(folder))
		}
	}
	return all
})

// systemFolders lists where the system keeps its programs, and what those need.
func systemFolders(home string) []string {
	return slices.DeleteFunc(slices.Clone(system()), func(folder string) bool { return limits.Within(folder, home) })
}

// beside names what an installed tool keeps next to its programs. The folder that holds these may also hold its keys.
var beside = []string{
	"bin", "lib", "lib64", "libexec", "include", "share", "ssl", "pyvenv.cfg", "pkg", "src", "go.env", "VERSION", "conf",
	"versions", "version", "installs", "plugins", "registry",
}

// toolsOn lists what the tools on a PATH consist of, where that is not among the system's folders.
func toolsOn(path, home string) []string {
	found := map[string]bool{}
	isNew := func(dir string) bool {
		inSystem := slices.ContainsFunc(systemFolders(home), func(folder string) bool { return limits.Within(folder, dir) })
		return filepath.IsAbs(dir) && !inSystem && !limits.Within(dir, home) && !found[dir]
	}
	add := func(dir string) {
		found[dir] = true
		parts, prefix := beside, filepath.Dir(dir)
		switch name := filepath.Base(dir); {
		case name != "bin" && name != "shims", limits.Within(prefix, home):
			return
		case prefix == filepath.Join(home, ".local"):
			parts = []string{"lib"} // Its share is where apps keep the person's data.
		case filepath.Base(prefix) == ".cargo":
			found[filepath.Join(filepath.Dir(prefix), ".rustup")] = true
		}
		for _, part := range parts {
			// A link among them is not followed.
			if _, err := os.Lstat(filepath.Join(prefix, part)); err == nil {
				found[filepath.Join(prefix, part)] = true
			}
		}
	}
	for _, dir := range filepath.SplitList(path) {
		if dir = resolved(dir); !isNew(dir) {
			continue
		}
		add(dir)
		entries, _ := os.ReadDir(dir) // A PATH often names folders that are not there.
		for _, entry := range entries {
			if entry.Type()&os.ModeSymlink == 0 {
				continue
			}
			program := resolved(filepath.Join(dir, entry.Name()))
			if info, err := os.Stat(program); err != nil || info.IsDir() || info.Mode()&0o100 == 0 || !isNew(program) {
				continue
			}
			if found[program] = true; filepath.Base(filepath.Dir(program)) == "bin" && isNew(filepath.Dir(program)) {
				add(filepath.Dir(program))
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}
