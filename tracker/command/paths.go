package command

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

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
func (w *walker) split(p string) (root, rest string, ok bool) {
	if !w.windows {
		if rest, absolute := strings.CutPrefix(p, "/"); absolute {
			return "/", rest, true
		}
		return "", p, true
	}
	p = strings.ReplaceAll(p, `\`, "/")
	if share := shareOf(p); share != "" && strings.EqualFold(share, w.share) {
		return w.share, p[min(len(share), len(p)):], true
	}
	if len(p) >= 2 && p[0] == '/' && (len(p) == 2 || p[2] == '/') {
		p = p[1:2] + ":/" + p[2:]
	}
	if hasDrive(p) {
		return strings.ToUpper(p[:3]), p[3:], true
	}
	return "", p, !strings.HasPrefix(p, "/")
}

// root cleans a path of a Place, and gives "" for one that cannot be used.
func (w *walker) root(p string) string {
	root, rest, ok := w.split(p)
	if !ok || root == "" || !word(p).literal() {
		return ""
	}
	return root + path.Clean("/" + rest)[1:]
}

// resolve makes a absolute, or gives anyText. The result is not sure if a ".." in it steps out of
// something that may be a symbolic link.
func (w *walker) resolve(dir, a word) (resolved word, sure bool) {
	root, rest, ok := w.split(string(a))
	if !ok || a.unknown() || root == "" && dir.unknown() {
		return anyText, false
	}
	var parts []string
	if root == "" {
		var below string
		root, below, _ = w.split(string(dir))
		parts = strings.FieldsFunc(below, func(r rune) bool { return r == '/' })
	}
	sure = true
	for part := range strings.SplitSeq(rest, "/") {
		switch {
		case part == "" || part == ".":
		case part == "..":
			if len(parts) == 0 {
				continue
			}
			here := root + strings.Join(parts, "/") + "/"
			if !word(here).literal() || !w.spend(len(here)/64) {
				return anyText, false
			}
			sure = sure && strings.HasPrefix(w.at.Dir+"/", here)
			parts = parts[:len(parts)-1]
		case mayMatchParent(word(part)), w.windows && oddOnWindows(part):
			return anyText, false
		default:
			parts = append(parts, part)
		}
	}
	return word(root + strings.Join(parts, "/")), sure
}

// mayMatchParent is true of a pattern such as .*, which older shells expand to ".." as well.
func mayMatchParent(part word) bool {
	return part[0] == '.' && part.has(wildcards) && doublestar.MatchUnvalidated(part.pattern(), "..")
}

// oddOnWindows is true of a name that Windows reads as a device, a stream or another name.
func oddOnWindows(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	_, short, _ := strings.Cut(stem, "~")
	return strings.Contains(name, ":") || strings.TrimRight(name, ". ") != name || word(short).numeric() ||
		among(stem, "nul con prn aux") || len(stem) == 4 && hasAnyPrefix(stem, "com lpt") && word(stem[3:]).numeric()
}

// locate resolves args in every folder that the shell may be in.
func (w *walker) locate(s state, args []word) (e Effect) {
	var found []word
	for _, a := range args {
		for _, dir := range s.dirs {
			if a == "" || !w.spend(1+len(dir+a)/64) {
				continue
			}
			p, sure := w.resolve(dir, a)
			// A name with a leading dash turns into an option once a wildcard matches it.
			e.Unknown = e.Unknown || !sure || p.base()[0] == '-'
			if !p.unknown() {
				found = append(found, p)
				e.Glob = e.Glob || !p.literal()
			}
		}
	}
	for _, p := range unique(found) {
		switch {
		case !e.Glob:
			e.Paths = append(e.Paths, string(p))
		case doublestar.ValidatePattern(p.pattern()):
			e.Paths = append(e.Paths, p.pattern())
		default:
			e.Unknown = true
		}
	}
	return e
}

// touch records an act on the files that args name.
func (w *walker) touch(s state, kind Kind, args ...word) {
	if kind == Read || kind == Write {
		args = slices.DeleteFunc(slices.Clone(args), func(a word) bool {
			return among(string(a), "/dev/null /dev/stdout /dev/stderr") ||
				kind == Read && among(string(a), "- /dev/stdin /dev/zero /dev/random /dev/urandom")
		})
	}
	if e := w.locate(s, args); len(e.Paths) > 0 || e.Unknown {
		e.Kind = kind
		w.add(e)
	}
}

// enter gives the state inside the folder a. Unlike a tool, the shell takes ".." as text, but if
// that names no folder it tries again through any symbolic link.
func (w *walker) enter(s state, a word) state {
	var dirs []word
	for _, dir := range s.dirs {
		inside, sure := w.resolve(dir, a)
		if !w.spend(len(inside) / 64) {
			return lost()
		}
		if dirs = append(dirs, inside); !sure && strings.Trim(string(a), "./") != "" {
			dirs = append(dirs, anyText)
		}
	}
	return s.in(dirs...)
}

// enterReal gives the state inside the folder a for a tool that changes folder by itself.
func (w *walker) enterReal(s state, a word) state {
	if strings.Contains(string(a), "..") {
		a = anyText
	}
	return w.enter(s, a)
}

func (w *walker) home() word {
	if w.at.Home == "" {
		return anyText
	}
	return word(w.at.Home)
}
