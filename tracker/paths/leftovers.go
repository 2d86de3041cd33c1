package paths

import (
	"path"
	"slices"
	"strings"
)

// LocksOf returns the paths at which Office and LibreOffice mark a document as open.
func LocksOf(document string) []string {
	dir, name := path.Split(document)
	locks := []string{dir + ".~lock." + name + "#", dir + "~$" + name}
	// Word writes its two signs over the start of a longer name.
	letters := []rune(name)
	if over := min(len([]rune(strings.TrimSuffix(name, path.Ext(name))))-6, 2); over > 0 {
		locks = append(locks, dir+"~$"+string(letters[over:]))
	}
	return locks
}

// IsLock reports whether a path is such a mark.
func IsLock(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, "~$") || strings.HasPrefix(name, ".~lock.") && strings.HasSuffix(name, "#")
}

// IsLitter reports whether a path is of a file that a file manager leaves in the folders that it shows.
func IsLitter(file string) bool {
	return slices.Contains([]string{".ds_store", "thumbs.db", "desktop.ini"}, strings.ToLower(path.Base(file)))
}
