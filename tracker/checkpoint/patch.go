package checkpoint

import (
	"maps"
	"slices"
	"strings"
)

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
func (p *patch) set(path string, v *Version) {
	p.at(path, func(old *node) *node {
		if v.Type == None {
			return nil
		}
		n := &node{name: base(path), Version: *v}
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
