package markdown

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	// maxProse is how many bytes outside code fences are parsed. Claude's longest replies are about that long.
	maxProse = 512 << 10
	// maxDepth is how deep blocks nest. A list takes two levels. Deeper marks stay in the text.
	maxDepth = 20
	// maxEffort bounds the bytes that the parser may look at again. Past it, marks stay in the text.
	maxEffort = 48 << 20
	// cellEffort is the price of a table cell, which short rows get without spending any text on it.
	cellEffort = 512
)

// shownPart returns the start of source that holds at most maxProse bytes of prose. Fenced code is cheap to
// parse and does not count, so that a long listing is copied whole and what follows it is still shown.
func shownPart(source string) string {
	left, end, fence := maxProse, 0, ""
	for line := range strings.Lines(source) {
		bare := strings.TrimSpace(line)
		switch {
		case fence == "" && len(line) > left:
			end += left
			for back := 1; back < utf8.UTFMax && end > 0 && !utf8.RuneStart(source[end]); back++ {
				end--
			}
			return source[:end]
		case fence == "":
			left -= len(line)
			fence = openingFence(bare)
		case strings.HasPrefix(bare, fence) && strings.Trim(bare, fence[:1]) == "":
			fence = ""
		}
		end += len(line)
	}
	return source
}

func openingFence(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

// effort is what one parse has left to spend. goldmark takes quadratic time over runs of brackets, emphasis
// marks and definitions, so each of those is charged the most that it could cost.
type effort int

func (e *effort) spend(amount int) bool {
	if amount > int(*e) {
		return false
	}
	*e -= effort(amount)
	return true
}

// newParser returns a GFM parser for one document. It knows no HTML, which therefore stays ordinary text.
func newParser() parser.Parser {
	left := effort(maxEffort)
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(),
			shallow{parser.NewListParser()}, parser.NewListItemParser(),
			parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
			shallow{parser.NewBlockquoteParser()}, parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder(
			extension.NewTaskCheckBoxParser(), meteredInline{formulaParser{}, &left},
			meteredInline{parser.NewCodeSpanParser(), &left}, meteredInline{parser.NewLinkParser(), &left},
			meteredInline{parser.NewAutoLinkParser(), &left}, meteredInline{sparingSums{unspacedMarks{parser.NewEmphasisParser()}}, &left},
			meteredInline{sparingSums{unspacedMarks{extension.NewStrikethroughParser()}}, &left},
			meteredInline{extension.NewLinkifyParser(extension.WithLinkifyURLRegexp(bareAddress)), &left},
		)...),
		parser.WithParagraphTransformers(inOrder(
			meteredParagraph{parser.LinkReferenceParagraphTransformer, definitionCost, &left},
			meteredParagraph{extension.NewTableParagraphTransformer(), tableCost, &left},
		)...),
		parser.WithASTTransformers(inOrder(extension.NewTableASTTransformer())...),
	)
}

func inOrder(parts ...any) []util.PrioritizedValue {
	ranked := make([]util.PrioritizedValue, len(parts))
	for i, part := range parts {
		ranked[i] = util.Prioritized(part, i)
	}
	return ranked
}

// shallow opens no block below maxDepth.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	if depth > maxDepth {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, r, pc)
}

type meteredInline struct {
	parser.InlineParser
	left *effort
}

func (m meteredInline) Parse(parent ast.Node, r text.Reader, pc parser.Context) ast.Node {
	cost := 1 // A space is only a place where a bare address may begin.
	if lines := parent.Lines(); r.Peek() != ' ' && bytes.IndexByte(m.Trigger(), r.Peek()) >= 0 {
		cost = lines.At(lines.Len()-1).Stop - lines.At(0).Start
	}
	if !m.left.spend(cost) {
		return nil
	}
	return m.InlineParser.Parse(parent, r, pc)
}

// CloseBlock lets the link parser turn its unmatched brackets back into text.
func (m meteredInline) CloseBlock(parent ast.Node, r text.Reader, pc parser.Context) {
	if closer, ok := m.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, r, pc)
	}
}

type meteredParagraph struct {
	parser.ParagraphTransformer
	cost func(lines *text.Segments, source []byte) int
	left *effort
}

func (m meteredParagraph) Transform(p *ast.Paragraph, r text.Reader, pc parser.Context) {
	if m.left.spend(m.cost(p.Lines(), r.Source())) {
		m.ParagraphTransformer.Transform(p, r, pc)
	}
}

func definitionCost(lines *text.Segments, _ []byte) int {
	return lines.Len() * lines.Len()
}

func tableCost(lines *text.Segments, source []byte) int {
	columns := 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		columns = max(columns, bytes.Count(line.Value(source), []byte("|")))
	}
	return columns * lines.Len() * cellEffort
}
