//go:build unix

// Package seatbelt turns a command's limits into a profile for the sandbox of macOS.
//
// A profile is fixed when the command starts, and cannot look into a file. So where the broker of Linux
// would check, this refuses: no repository or .claude can be made, and no hard link.
package seatbelt

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"tickmark/agent/fence/limits"
)

// base lets programs run, and gives them no service that could act for them outside.
const base = `(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow ipc-posix-shm (ipc-posix-name-prefix "/psm_"))
(allow ipc-posix-shm-read* (ipc-posix-name "apple.shm.notification_center"))
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.system.notification_center"
  "com.apple.system.logger" "com.apple.bsd.dirhelper" "com.apple.fonts"))
(allow file-read* (literal "/"))
(allow file-read* file-write-data file-ioctl (subpath "/dev/fd") (literal "/dev/null" "/dev/zero" "/dev/random" "/dev/urandom"))
(allow system-socket (socket-domain AF_UNIX))
(allow network-bind network-inbound (local tcp "localhost:*"))
`

// Profile returns the profile. It looks through the folder for hard links, if the command may write there.
func Profile(l limits.Limits, cover limits.Cover) string {
	var p strings.Builder
	p.WriteString(base)
	rule := func(verdict, filter string, values ...string) {
		for _, value := range values {
			_, _ = fmt.Fprintf(&p, "(%s "+filter+")\n", verdict, quote(value))
		}
	}
	// The last rule that matches decides.
	rule("allow network-outbound", "(remote tcp %s)", fmt.Sprint("localhost:", l.Proxy))
	rule("allow file-read*", "(subpath %s)", slices.Concat(l.System, l.Readable, l.Free, l.Folders, []string{l.Notes})...)
	rule("allow file-write*", "(require-all (vnode-type REGULAR-FILE) (regex %s))", "^"+regexp.QuoteMeta(l.Notes)+"/[^/]+$")
	rule("allow network-bind network-inbound", "(local unix-socket (subpath %s))", l.Free...)
	rule("allow network-outbound", "(remote unix-socket (subpath %s))", l.Free...)
	rule("allow file-write*", "(subpath %s)", l.Free...)
	if l.Writes {
		kept := slices.Clone(cover.Unsaved)
		for _, folder := range l.Folders {
			kept = append(kept, linked(folder)...)
		}
		if !l.Rebuilds {
			kept = append(kept, cover.Rebuilt...)
		}
		rule("allow file-write*", "(subpath %s)", l.Folders...)
		rule("deny file-write*", "(subpath %s)", kept...)
		for _, pattern := range slices.Concat(l.Hidden, l.Locked) {
			kept = append(kept, literalStart(pattern))
		}
		for _, folder := range l.Folders {
			rule("deny file-write-unlink", "(literal %s)", holders(folder, kept)...)
		}
	}
	// These hold in the scratch folder too, since a folder can be moved in from there with all that it holds.
	rule("deny file-write*", "(regex %s)", "/("+anyCase(`\.git|\.claude|`+limits.Settings)+")(/|$)")
	rule("deny file-write-create", "(require-all (require-not (vnode-type DIRECTORY)) (regex %s))", "/"+anyCase("head")+"$")
	for _, pattern := range l.Locked {
		rule("deny file-write*", "(regex %s)", expression(pattern))
	}
	for _, pattern := range l.Hidden {
		rule("deny file-read* file-write*", "(regex %s)", expression(pattern))
	}
	return p.String() + "(deny file-link)\n"
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// linked lists the files in a folder that have another name.
func linked(folder string) (paths []string) {
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && entry.Type().IsRegular() && info.Sys().(*syscall.Stat_t).Nlink > 1 {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// holders lists the folder, and the folders in it that lead to some paths. To move one would carry those off.
func holders(folder string, paths []string) []string {
	all := []string{folder}
	for _, path := range paths {
		for dir := filepath.Dir(path); limits.Within(folder, dir) && dir != folder; dir = filepath.Dir(dir) {
			all = append(all, dir)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// literalStart returns a pattern as far as its first wildcard.
func literalStart(pattern string) string {
	var start strings.Builder
	for _, token := range tokens.FindAllString(pattern, -1) {
		if _, wild := wildcards[token]; wild || token[0] == '[' {
			break
		}
		start.WriteString(strings.TrimPrefix(token, `\`))
	}
	return start.String()
}

var (
	tokens    = regexp.MustCompile(`(?s)\*\*/|/\*\*$|\*+|\\.|\[[^\]]*\]|.`)
	wildcards = map[string]string{"**/": "(.*/)?", "/**": "", "**": "[^/]*", "*": "[^/]*", "?": "[^/]"}
)

// expression returns a regular expression that matches at least what a pattern does.
func expression(pattern string) string {
	return "^" + tokens.ReplaceAllStringFunc(pattern, func(token string) string {
		if wild, ok := wildcards[token]; ok {
			return wild
		} else if token[0] == '[' && len(token) > 1 {
			return "[^/]"
		}
		return anyCase(regexp.QuoteMeta(strings.TrimPrefix(token, `\`)))
	}) + "(/|$)"
}

// anyCase is for an expression with no letters in its classes. Seatbelt has no switch for this.
func anyCase(expression string) string {
	var text strings.Builder
	for _, r := range expression {
		if upper, lower := unicode.ToUpper(r), unicode.ToLower(r); upper != lower && r < unicode.MaxASCII {
			text.WriteString("[" + string(lower) + string(upper) + "]")
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}
