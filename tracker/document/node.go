package document

import (
	"encoding/xml"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// node is an element. Names are compared without their namespaces, which differ between Office's dialects.
type node struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Chars    string     `xml:",chardata"`
	Children []*node    `xml:",any"`
}

func (n *node) is(name string) bool { return n.XMLName.Local == name }
func (n *node) exists() bool        { return n.XMLName.Local != "" }

func (n *node) attr(name string) string {
	for _, attr := range n.Attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (n *node) number(name string) int {
	value, _ := strconv.Atoi(n.attr(name)) // Zero is the default of each that is read.
	return value
}

// on reports whether a switch such as bold is there, and not turned off.
func (n *node) on() bool { return n.exists() && n.attr("val") != "0" && n.attr("val") != "false" }

// related returns the id of the relation that it points to.
func (n *node) related() string {
	for _, attr := range n.Attrs {
		if strings.HasSuffix(attr.Name.Space, "relationships") {
			return attr.Value
		}
	}
	return ""
}

// child returns an empty node if there is none of that name.
func (n *node) child(name string) *node {
	for _, child := range n.Children {
		if child.is(name) {
			return child
		}
	}
	return &node{}
}

func (n *node) children(name string) (all []*node) {
	for _, child := range n.Children {
		if child.is(name) {
			all = append(all, child)
		}
	}
	return all
}

// below yields the outermost nodes of some names at any depth. A Fallback only repeats what is beside it.
func (n *node) below(names ...string) iter.Seq[*node] {
	var walk func(*node, func(*node) bool) bool
	walk = func(n *node, yield func(*node) bool) bool {
		for _, child := range n.Children {
			if slices.Contains(names, child.XMLName.Local) {
				if !yield(child) {
					return false
				}
			} else if !child.is("Fallback") && !walk(child, yield) {
				return false
			}
		}
		return true
	}
	return func(yield func(*node) bool) { walk(n, yield) }
}

// first returns the first node of a name at any depth, or an empty one.
func (n *node) first(names ...string) *node {
	for found := range n.below(names...) {
		return found
	}
	return &node{}
}

// text joins the characters of all nodes of a name.
func (n *node) text(name string) string {
	var text strings.Builder
	for found := range n.below(name) {
		text.WriteString(found.Chars)
	}
	return text.String()
}
