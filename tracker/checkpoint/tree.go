package checkpoint

import (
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

func (n *node) version() *Version {
	if n == nil {
		return nothing
	}
	return &n.Version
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
