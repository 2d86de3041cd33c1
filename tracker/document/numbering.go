package document

import (
	"cmp"
	"strconv"
	"strings"
)

// numbering counts the items of a Word file's lists, by their ids.
type numbering map[string]*list

type list struct {
	levels []*node
	counts [9]int
	// starts holds the numbers at which this list begins some levels, in place of its kind's.
	starts map[int]int
}

func readNumbering(root *node) numbering {
	levels, lists := map[string][]*node{}, numbering{}
	for _, kind := range root.children("abstractNum") {
		levels[kind.attr("abstractNumId")] = kind.children("lvl")
	}
	for _, n := range root.children("num") {
		l := &list{levels: levels[n.child("abstractNumId").attr("val")], starts: map[int]int{}}
		for _, override := range n.children("lvlOverride") {
			l.starts[override.number("ilvl")] = override.child("startOverride").number("val")
		}
		lists[n.attr("numId")] = l
	}
	return lists
}

// next returns the marker of a list's next item, or nothing if there is no such list.
func (n numbering) next(id string, depth int) string {
	l := n[id]
	if l == nil || depth < 0 || depth >= min(len(l.levels), len(l.counts)) {
		return ""
	}
	l.counts[depth]++
	clear(l.counts[depth+1:])
	if l.levels[depth].child("numFmt").attr("val") == "bullet" {
		return "•"
	}
	marker := l.levels[depth].child("lvlText").attr("val")
	for i, level := range l.levels[:depth+1] {
		count := max(l.counts[i], 1) + max(cmp.Or(l.starts[i], level.child("start").number("val")), 1) - 1
		marker = strings.ReplaceAll(marker, "%"+strconv.Itoa(i+1), spell(count, level.child("numFmt").attr("val")))
	}
	return marker
}

func spell(number int, format string) string {
	text := strconv.Itoa(number)
	switch {
	case strings.HasSuffix(format, "Letter") && number <= 26:
		text = string(rune('a' + number - 1))
	case strings.HasSuffix(format, "Roman") && number < 40:
		text = strings.Repeat("x", number/10) + [...]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}[number%10]
	}
	if strings.HasPrefix(format, "upper") {
		return strings.ToUpper(text)
	}
	return text
}
