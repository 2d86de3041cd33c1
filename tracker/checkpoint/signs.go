package checkpoint

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// cacheSignature opens every CACHEDIR.TAG, by the Cache Directory Tagging Specification.
const cacheSignature = "Signature: 8a477f597d28d172789f06886806bc55"

// gapByName says whether the name alone rules an entry out.
func gapByName(found node) GapReason {
	switch {
	case strings.EqualFold(found.name, ".git"):
		return GapGit
	case found.name == "node_modules" && found.Type == Dir:
		return GapRebuilt
	}
	return 0
}

// rebuilt reports whether the folder at abs, which holds the sorted names,
// bears a sure sign that a tool can make it again.
func rebuilt(abs string, names []string) bool {
	if _, ok := slices.BinarySearch(names, "pyvenv.cfg"); ok {
		return !slices.ContainsFunc(names, foreignToVenv)
	}
	if _, ok := slices.BinarySearch(names, "CACHEDIR.TAG"); !ok || !toolsName(filepath.Base(abs)) {
		return false
	}
	f, err := openFile(filepath.Join(abs, "CACHEDIR.TAG"))
	if err != nil {
		return false
	}
	defer done(f)
	start := make([]byte, len(cacheSignature))
	_, err = io.ReadFull(f, start)
	return err == nil && string(start) == cacheSignature
}

// toolsName tells the caches that tools make from a folder that the person has tagged to keep it out of backups.
func toolsName(name string) bool {
	return name == "target" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "__")
}

// foreignToVenv spots the files of someone who made an environment in a folder of their own.
func foreignToVenv(name string) bool {
	switch strings.ToLower(name) {
	case "pyvenv.cfg", "cachedir.tag", ".gitignore", ".lock", ".ds_store",
		"bin", "scripts", "lib", "lib64", "include", "share", "etc", "man":
		return false
	}
	return true
}
