package process

import (
	"path/filepath"
	"slices"
	"strings"
)

// member is a living process of a family.
type member struct {
	pid, parent int
	program     string
	// shows is set if it has a window.
	shows bool
}

// apps returns the members that belong to an app which the person can see, and may have unsaved work in. An app is
// what has a window, the programs that are installed beside that, and all that it has started.
func apps(members []member) map[int]bool {
	found, homes := map[int]bool{}, map[string]bool{}
	for _, m := range members {
		home := filepath.Dir(m.program)
		if found[m.pid] = m.shows; m.shows && !slices.Contains([]string{".", "bin", "system32", "windows"}, strings.ToLower(filepath.Base(home))) {
			homes[home] = true
		}
	}
	for grown := true; grown; {
		grown = false
		for _, m := range members {
			if !found[m.pid] && (found[m.parent] || homes[filepath.Dir(m.program)]) {
				found[m.pid], grown = true, true
			}
		}
	}
	return found
}
