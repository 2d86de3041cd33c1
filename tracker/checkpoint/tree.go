package checkpoint

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// stamp is what the system changes on every write, even one that keeps a file's
// size and date. The zero stamp means that the file must be read again.
type stamp struct {
	changed int64 // In nanoseconds since 1970.
	inode   uint64
}

// node is one entry of a folder's state. Nodes do not change once a scan has
// returned them, so states share whatever they have in common, and comparing
// two states costs only as much as their difference.
type node struct {
	name string
	Version
	stamp stamp
	kids  []*node // In order of name.
}

// Paths are relative with forward slashes, and the folder itself is "".
func join(dir, name string) string {
	if dir == "" {
		return name
	}
	return dir + "/" + name
}

func parent(path string) string { return path[:max(0, strings.LastIndexByte(path, '/'))] }
func base(path string) string   { return path[strings.LastIndexByte(path, '/')+1:] }

// lineage yields path and then each folder above it, short of the root.
func lineage(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for p := path; p != "" && yield(p); {
			p = parent(p)
		}
	}
}

func (n *node) version() Version {
	if n == nil {
		return Version{}
	}
	return n.Version
}

func (n *node) children() []*node {
	if n == nil {
		return nil
	}
	return n.kids
}

func (n *node) child(name string) *node {
	kids := n.children()
	if i, ok := slices.BinarySearchFunc(kids, name, func(kid *node, name string) int {
		return strings.Compare(kid.name, name)
	}); ok {
		return kids[i]
	}
	return nil
}

func (n *node) find(path string) *node {
	if path == "" {
		return n
	}
	for name := range strings.SplitSeq(path, "/") {
		n = n.child(name)
	}
	return n
}

// walk calls visit for everything below n, whose path is dir.
func (n *node) walk(dir string, visit func(path string, n *node)) {
	for _, kid := range n.children() {
		path := join(dir, kid.name)
		visit(path, kid)
		kid.walk(path, visit)
	}
}

// patch is a set of edits to a tree, shaped like the tree.
type patch struct {
	edit  func(old *node) *node // Either node may be nil, for nothing.
	below map[string]*patch
}

func (p *patch) at(path string, edit func(old *node) *node) {
	for name := range strings.SplitSeq(path, "/") {
		if p.below == nil {
			p.below = map[string]*patch{}
		}
		if p.below[name] == nil {
			p.below[name] = &patch{}
		}
		p = p.below[name]
	}
	p.edit = edit
}

// replace puts n, with all that it holds, at path.
func (p *patch) replace(path string, n *node) { p.at(path, func(*node) *node { return n }) }

// set gives path the version v. A folder that stays one keeps what it holds.
func (p *patch) set(path string, v Version) {
	p.at(path, func(old *node) *node {
		if v.Type == None {
			return nil
		}
		n := &node{name: base(path), Version: v}
		if v.savedDir() {
			n.kids = old.children()
		}
		return n
	})
}

// apply returns n with the edits made. Edits below what is not a folder are void.
func (p *patch) apply(n *node) *node {
	if p.edit != nil {
		n = p.edit(n)
	}
	if len(p.below) == 0 || !n.version().savedDir() {
		return n
	}
	edited, rest := *n, n.kids
	edited.kids = make([]*node, 0, len(rest)+len(p.below))
	for _, name := range slices.Sorted(maps.Keys(p.below)) {
		for len(rest) > 0 && rest[0].name < name {
			edited.kids, rest = append(edited.kids, rest[0]), rest[1:]
		}
		var old *node
		if len(rest) > 0 && rest[0].name == name {
			old, rest = rest[0], rest[1:]
		}
		if kid := p.below[name].apply(old); kid != nil {
			edited.kids = append(edited.kids, kid)
		}
	}
	edited.kids = append(edited.kids, rest...)
	return &edited
}
