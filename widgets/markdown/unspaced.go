package markdown

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/width"
)

// unspacedMarks lets emphasis start or end at a sign in Japanese or Chinese. CommonMark wants a space beside such
// a mark, which those scripts do not have.
type unspacedMarks struct{ parser.InlineParser }

func (u unspacedMarks) Parse(parent ast.Node, r text.Reader, pc parser.Context) ast.Node {
	before := r.PrecendingCharacter()
	line, _ := r.PeekLine()
	node := u.InlineParser.Parse(parent, r, pc)
	if mark, ok := node.(*parser.Delimiter); ok && mark.Char != '_' {
		if after, size := utf8.DecodeRune(line[mark.OriginalLength:]); wide(before) || wide(after) {
			mark.CanOpen, mark.CanClose = size > 0 && !unicode.IsSpace(after), !unicode.IsSpace(before)
		}
	}
	return node
}

func wide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}
