package document

import (
	"strconv"

	"tickmark/widgets/markdown"
)

func readMarkdown(d *Document, file File) error {
	text, err := decode(file.Data)
	parsed := markdown.Parse(text)
	if err != nil || parsed.Partial {
		d.Kind = Text
		return readText(d, file)
	}
	d.addMarkdown(parsed.Blocks, 0)
	return nil
}

func (d *Document) addMarkdown(blocks []markdown.Block, depth int) {
	for _, block := range blocks {
		switch b := block.(type) {
		case markdown.Paragraph:
			d.Blocks = append(d.Blocks, Block{Cells: d.markdownCells(b.Spans)})
		case markdown.Heading:
			d.Blocks = append(d.Blocks, Block{Kind: Heading, Level: b.Level, Cells: d.markdownCells(b.Spans)})
		case markdown.Code:
			d.Blocks = append(d.Blocks, blockOf(Code, b.Text))
		case markdown.Quote:
			d.addMarkdown(b.Blocks, depth)
		case markdown.Table:
			for _, row := range b.Rows {
				d.Blocks = append(d.Blocks, Block{Kind: TableRow, Cells: d.markdownCells(row...)})
			}
		case markdown.List:
			for i, item := range b.Items {
				d.addMarkdownItem(b, item, i, depth+1)
			}
		}
	}
}

func (d *Document) addMarkdownItem(list markdown.List, item markdown.Item, index, depth int) {
	first := len(d.Blocks)
	if d.addMarkdown(item.Blocks, depth); first == len(d.Blocks) || d.Blocks[first].Kind != Paragraph {
		return
	}
	b := &d.Blocks[first]
	if b.Kind, b.Level, b.Marker = Item, depth, "•"; list.Numbered {
		b.Marker = strconv.Itoa(list.Start+index) + "."
	}
	if item.Task {
		b.Cells[0] = append([]Span{{Text: map[bool]string{false: "☐ ", true: "☑ "}[item.Done]}}, b.Cells[0]...)
	}
}

func (d *Document) markdownCells(cells ...[]markdown.Span) (all [][]Span) {
	for _, cell := range cells {
		var text spans
		for i, span := range cell {
			text.add(Span{span.Text, span.Style&markdown.Bold != 0, span.Style&markdown.Italic != 0, span.Link != ""})
			// A link whose words are in several styles has a span for each.
			if span.Link != "" && (i == 0 || cell[i-1].Link != span.Link) {
				d.Parts = append(d.Parts, Part{Kind: PartLink, Name: span.Link})
			}
		}
		all = append(all, text)
	}
	return all
}
