package markdown

import (
	"bytes"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// sparingSums keeps the stars of a product and the tilde of a range from being taken for marks.
type sparingSums struct{ parser.InlineParser }

func (s sparingSums) Parse(parent ast.Node, r text.Reader, pc parser.Context) ast.Node {
	line, segment := r.PeekLine()
	rest := bytes.TrimLeft(line, string(line[:1]))
	run, before, after := len(line)-len(rest), r.PrecendingCharacter(), ' '
	if len(rest) > 0 {
		after = rune(rest[0])
	}
	switch {
	case line[0] == '~' && run == 1:
	case line[0] == '*' && run == 1 && (operand(before) || before == ')' || before == '%') && (operand(after) || after == '('):
	case unicode.IsDigit(before) && unicode.IsDigit(after):
	default:
		return s.InlineParser.Parse(parent, r, pc)
	}
	r.Advance(run)
	return ast.NewTextSegment(segment.WithStop(segment.Start + run))
}

// operand leaves out the scripts that are written without spaces, in which emphasis starts in mid-word.
func operand(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
