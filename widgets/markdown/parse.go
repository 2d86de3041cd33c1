package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// Parse reads any text at all, in time that grows no faster than its length.
func Parse(markdown string) Document {
	shown := shownPart(markdown)
	src := source(shown)
	root := newParser().Parse(text.NewReader(src))
	return Document{Blocks: src.blocks(root), Partial: len(shown) < len(markdown)}
}

// source is the text that goldmark's nodes point into.
type source []byte

func (src source) blocks(parent ast.Node) []Block {
	var blocks []Block
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if b := src.block(n); b != nil {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func (src source) block(node ast.Node) Block {
	switch n := node.(type) {
	case *ast.Heading:
		return Heading{Level: n.Level, Spans: src.spans(n)}
	case *ast.List:
		return src.list(n)
	case *ast.Blockquote:
		return Quote{Blocks: src.blocks(n)}
	case *ast.ThematicBreak:
		return Rule{}
	case *gfm.Table:
		return src.table(n)
	case *ast.FencedCodeBlock:
		return Code{Language: string(n.Language(src)), Text: src.code(n)}
	case *ast.CodeBlock:
		return Code{Text: src.code(n)}
	}
	if spans := src.spans(node); len(spans) > 0 {
		return Paragraph{Spans: spans}
	}
	return nil
}

func (src source) code(n ast.Node) string {
	var code strings.Builder
	for _, line := range n.Lines().Sliced(0, n.Lines().Len()) {
		code.Write(line.Value(src))
	}
	return strings.TrimSuffix(strings.TrimSuffix(code.String(), "\n"), "\r")
}

func (src source) list(n *ast.List) List {
	list := List{Numbered: n.IsOrdered(), Start: n.Start}
	for entry := n.FirstChild(); entry != nil; entry = entry.NextSibling() {
		item := Item{Blocks: src.blocks(entry)}
		if first := entry.FirstChild(); first != nil {
			if box, ok := first.FirstChild().(*gfm.TaskCheckBox); ok {
				item.Task, item.Done = true, box.IsChecked
			}
		}
		list.Items = append(list.Items, item)
	}
	return list
}

func (src source) table(n *gfm.Table) Table {
	table := Table{Align: make([]float32, len(n.Alignments))}
	for i, align := range n.Alignments {
		switch align {
		case gfm.AlignCenter:
			table.Align[i] = 0.5
		case gfm.AlignRight:
			table.Align[i] = 1
		case gfm.AlignLeft, gfm.AlignNone:
		}
	}
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		cells := make([][]Span, len(table.Align))
		for i, cell := 0, row.FirstChild(); cell != nil && i < len(cells); i, cell = i+1, cell.NextSibling() {
			cells[i] = src.spans(cell)
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}
