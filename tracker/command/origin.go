package command

import (
	"path"
	"slices"
	"strings"
)

// origin is where a command starts, and how paths are written there.
type origin struct {
	// dir and homeDir are clean, or empty if they cannot be used.
	dir, homeDir string
	windows      bool
	// share is the root of the folder, if that is on a network share.
	share string
}

func originOf(at Place) origin {
	o := origin{windows: hasDrive(at.Dir) || hasDrive(at.Home), share: shareOf(at.Dir)}
	o.dir, o.homeDir = o.clean(at.Dir), o.clean(at.Home)
	return o
}

func (o origin) start() state {
	s := lost()
	if o.dir != "" {
		s.dirs = []word{word(o.dir)}
	}
	return s
}

func (o origin) home() word {
	if o.homeDir == "" {
		return anyText
	}
	return word(o.homeDir)
}

func hasDrive(p string) bool {
	return len(p) >= 3 && p[1:3] == ":/" && strings.Contains(letters, p[:1])
}

// shareOf returns the root of a path on a network share, such as "//server/share/", or "".
func shareOf(p string) string {
	parts := strings.SplitN(strings.ReplaceAll(p, `\`, "/"), "/", 5)
	if len(parts) < 4 || parts[0]+parts[1] != "" || parts[3] == "" || slices.Contains([]string{"", ".", "?"}, parts[2]) {
		return ""
	}
	return strings.Join(parts[:4], "/") + "/"
}

// split parts a path into its root and the rest. The root is empty for a relative path. On Windows
// ok is false for a root that is not a drive, such as Git Bash's /tmp, unless it is the share that the command starts on.
func (o origin) split(p string) (root, rest string, ok bool) {
	if !o.windows {
		if rest, absolute := strings.CutPrefix(p, "/"); absolute {
			return "/", rest, true
		}
		return "", p, true
	}
	p = strings.ReplaceAll(p, `\`, "/")
	if share := shareOf(p); share != "" && strings.EqualFold(share, o.share) {
		return o.share, p[min(len(share), len(p)):], true
	}
	if len(p) >= 2 && p[0] == '/' && (len(p) == 2 || p[2] == '/') {
		p = p[1:2] + ":/" + p[2:]
	}
	if hasDrive(p) {
		return strings.ToUpper(p[:3]), p[3:], true
	}
	return "", p, !strings.HasPrefix(p, "/")
}

// clean gives a path of a Place in its usual form, or "" if it cannot be used.
func (o origin) clean(p string) string {
	root, rest, ok := o.split(p)
	if !ok || root == "" || !word(p).literal() {
		return ""
	}
	return root + path.Clean("/" + rest)[1:]
}
