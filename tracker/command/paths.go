package command

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// resolve makes a absolute, or gives anyText. The result is not sure if a ".." in it steps out of
// something that may be a symbolic link.
func (c *collector) resolve(dir, a word) (resolved word, sure bool) {
	root, rest, ok := c.at.split(string(a))
	if !ok || a.unknown() || root == "" && dir.unknown() {
		return anyText, false
	}
	var parts []string
	if root == "" {
		var below string
		root, below, _ = c.at.split(string(dir))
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
			if !word(here).literal() || !c.spend(len(here)/64) {
				return anyText, false
			}
			sure = sure && strings.HasPrefix(c.at.dir+"/", here)
			parts = parts[:len(parts)-1]
		case mayMatchParent(word(part)), c.at.windows && oddOnWindows(part):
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
func (c *collector) locate(s state, args []word) (e Effect) {
	var found []word
	for _, a := range args {
		for _, dir := range s.dirs {
			if a == "" || !c.spend(1+len(dir+a)/64) {
				continue
			}
			p, sure := c.resolve(dir, a)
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
func (c *collector) touch(s state, kind Kind, args ...word) {
	if kind == Read || kind == Write {
		args = slices.DeleteFunc(slices.Clone(args), func(a word) bool {
			return among(string(a), "/dev/null /dev/stdout /dev/stderr") ||
				kind == Read && among(string(a), "- /dev/stdin /dev/zero /dev/random /dev/urandom")
		})
	}
	if e := c.locate(s, args); len(e.Paths) > 0 || e.Unknown {
		e.Kind = kind
		c.add(e)
	}
}

// enter gives the state inside the folder a. Unlike a tool, the shell takes ".." as text, but if
// that names no folder it tries again through any symbolic link.
func (c *collector) enter(s state, a word) state {
	var dirs []word
	for _, dir := range s.dirs {
		inside, sure := c.resolve(dir, a)
		if !c.spend(len(inside) / 64) {
			return lost()
		}
		if dirs = append(dirs, inside); !sure && strings.Trim(string(a), "./") != "" {
			dirs = append(dirs, anyText)
		}
	}
	return s.in(dirs...)
}

// enterReal gives the state inside the folder a for a tool that changes folder by itself.
func (c *collector) enterReal(s state, a word) state {
	if strings.Contains(string(a), "..") {
		a = anyText
	}
	return c.enter(s, a)
}
