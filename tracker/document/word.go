package document

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// word reads a Word file as it stands with every tracked change accepted.
type word struct {
	*office
	*Document
	styles  map[string]*node
	lists   numbering
	targets map[string]string
	// floating holds the pictures and text boxes of the paragraph or row that is being read. They follow it.
	floating []Block
	// notes gives each footnote its number, in the order of the text.
	notes map[string]int
}

func readWord(d *Document, file File) error {
	o, err := openOffice(file.Data)
	if err != nil {
		return err
	}
	name, root := o.main("document")
	related := o.relations(name)
	w := word{office: o, Document: d, styles: map[string]*node{}, lists: readNumbering(o.xml(related.ofType("numbering"))), notes: map[string]int{}}
	for _, style := range o.xml(related.ofType("styles")).children("style") {
		w.styles[style.attr("styleId")] = style
	}
	w.targets, d.Parts = related.targets(), related.unread("")
	d.Blocks = w.blocks(root)
	for _, section := range []struct {
		kind  BlockKind
		parts []string
	}{{Header, []string{"header"}}, {Footer, []string{"footer"}}, {Footnotes, []string{"footnotes", "endnotes"}}, {Comments, []string{"comments"}}} {
		var parts []string
		for _, each := range related {
			if slices.Contains(section.parts, each.kind) {
				parts = append(parts, each.target)
			}
		}
		if blocks := w.section(parts); blocks != nil {
			d.Blocks = append(append(d.Blocks, Block{Kind: section.kind}), blocks...)
		}
	}
	return o.err
}

// section reads some parts beside the body. A header that several pages repeat is given once.
func (w *word) section(parts []string) (blocks []Block) {
	slices.Sort(parts)
	seen := map[string]bool{}
	for _, part := range parts {
		w.targets = w.relations(part).targets()
		root := w.xml(part)
		for _, block := range w.blocks(root) {
			if key := block.Text() + block.Picture.Hash; !seen[key] || !root.is("hdr") && !root.is("ftr") {
				seen[key], blocks = true, append(blocks, block)
			}
		}
	}
	return blocks
}

func (w *word) blocks(parent *node) (blocks []Block) {
	outer, parted := w.floating, false
	defer func() { w.floating = outer }()
	for n := range parent.below("p", "tr", "footnote", "endnote", "comment", "del") {
		switch w.floating = nil; n.XMLName.Local {
		case "p":
			if block := w.paragraph(n); strings.TrimSpace(block.Text()) != "" {
				blocks = append(blocks, block)
			}
			parted = true
		case "tr":
			// A paragraph with no words is left out, unless it is all that parts two tables.
			if parted && len(blocks) > 0 && blocks[len(blocks)-1].Kind == TableRow {
				blocks = append(blocks, blockOf(Paragraph, ""))
			}
			if parted = false; !n.child("trPr").child("del").exists() {
				blocks = append(blocks, w.row(n))
			}
		case "footnote", "endnote", "comment":
			note := w.blocks(n)
			if number := w.notes[n.XMLName.Local+n.attr("id")]; note != nil && number > 0 {
				note[0].Kind, note[0].Level, note[0].Marker = Item, 1, fmt.Sprintf("[%d]", number)
			}
			blocks = append(blocks, note...)
		}
		blocks = append(blocks, w.floating...)
	}
	return blocks
}

func (w *word) row(tr *node) Block {
	row := Block{Kind: TableRow}
	for tc := range tr.below("tc") {
		var cell spans
		for p := range tc.below("p") {
			if text := w.paragraph(p).Cells[0]; len(text) > 0 && len(cell) > 0 {
				cell = append(append(cell, Span{Text: "\n"}), text...)
			} else {
				cell = append(cell, text...)
			}
		}
		const widest = 63
		merged := min(max(tc.child("tcPr").child("gridSpan").number("val")-1, 0), widest)
		row.Cells = append(append(row.Cells, cell), make([][]Span, merged)...)
	}
	return row
}

var headingName = regexp.MustCompile(`(?i)^(?:heading (\d)|title)$`)

func (w *word) paragraph(p *node) Block {
	var text spans
	w.runs(p, false, &text)
	block, own := Block{Cells: [][]Span{text}}, p.child("pPr")
	list, style := own.child("numPr"), w.styles[own.child("pStyle").attr("val")]
	// Styles can be based on one another in a circle.
	for range 10 {
		if style == nil {
			break
		}
		if found := headingName.FindStringSubmatch(style.child("name").attr("val")); found != nil {
			level, _ := strconv.Atoi(found[1]) // A title has none, and comes first.
			block.Kind, block.Level = Heading, level+1
			break
		}
		if !list.exists() {
			list = style.child("pPr").child("numPr")
		}
		style = w.styles[style.child("basedOn").attr("val")]
	}
	depth := list.child("ilvl").number("val")
	if block.Marker = w.lists.next(list.child("numId").attr("val"), depth); block.Marker != "" && block.Kind == Paragraph {
		block.Kind, block.Level = Item, depth+1
	}
	return block
}

func (w *word) runs(parent *node, link bool, text *spans) {
	for n := range parent.below("r", "hyperlink", "del", "moveFrom", "pPr") {
		if n.is("r") {
			w.run(n, link, text)
		} else if n.is("hyperlink") {
			if address := w.targets[n.related()]; address != "" {
				w.Parts = append(w.Parts, Part{Kind: PartLink, Name: address})
			}
			w.runs(n, true, text)
		}
	}
}

func (w *word) run(r *node, link bool, text *spans) {
	span := Span{Bold: r.child("rPr").child("b").on(), Italic: r.child("rPr").child("i").on(), Link: link}
	for n := range r.below("t", "tab", "ptab", "br", "cr", "noBreakHyphen", "footnoteReference", "endnoteReference", "drawing", "pict", "object", "rPr") {
		switch span.Text = ""; n.XMLName.Local {
		case "t":
			span.Text = n.Chars
		case "tab", "ptab":
			span.Text = "\t"
		case "br", "cr":
			span.Text = "\n"
		case "noBreakHyphen":
			span.Text = "-"
		case "footnoteReference", "endnoteReference":
			w.notes[strings.TrimSuffix(n.XMLName.Local, "Reference")+n.attr("id")] = len(w.notes) + 1
			span.Text = fmt.Sprintf("[%d]", len(w.notes))
		case "drawing", "pict", "object":
			boxes := w.figures(n, w.targets)
			for box := range n.below("txbxContent") {
				boxes = append(boxes, w.blocks(box)...)
			}
			w.floating = append(w.floating, boxes...)
		}
		text.add(span)
	}
}
