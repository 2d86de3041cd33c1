package document

import (
	"slices"
	"strings"
)

func readSlides(d *Document, file File) error {
	o, err := openOffice(file.Data)
	if err != nil {
		return err
	}
	name, root := o.main("presentation")
	own := o.relations(name)
	slides := own.targets()
	d.Parts = own.unread("")
	for i, slide := range root.child("sldIdLst").Children {
		part := slides[slide.related()]
		related := o.relations(part)
		d.Blocks = append(append(d.Blocks, Block{Kind: Slide, Level: i + 1}), o.shapes(o.xml(part), related.targets())...)
		d.Parts = append(d.Parts, related.unread("")...)
		for _, each := range related {
			if each.kind == "hyperlink" {
				d.Parts = append(d.Parts, Part{Kind: PartLink, Name: each.target})
			}
		}
		if notes := o.shapes(o.xml(related.ofType("notesSlide")), nil); notes != nil {
			d.Blocks = append(append(d.Blocks, Block{Kind: SpeakerNotes}), notes...)
		}
	}
	return o.err
}

func (o *office) shapes(slide *node, targets map[string]string) (blocks []Block) {
	for shape := range slide.below("sp", "pic", "graphicFrame") {
		role := shape.first("ph")
		if slices.Contains([]string{"sldNum", "dt", "sldImg"}, role.attr("type")) {
			continue
		}
		blocks = append(blocks, o.figures(shape, targets)...)
		for n := range shape.below("p", "tr") {
			block := Block{Cells: [][]Span{slideText(n)}}
			switch format := n.child("pPr"); {
			case n.is("tr"):
				block = Block{Kind: TableRow}
				for cell := range n.below("tc") {
					block.Cells = append(block.Cells, slideText(cell))
				}
			case role.attr("type") == "title" || role.attr("type") == "ctrTitle":
				block.Kind, block.Level = Heading, 2
			case format.first("buChar", "buAutoNum").exists(), role.exists() && role.attr("type") == "" && !format.child("buNone").exists():
				block.Kind, block.Level, block.Marker = Item, format.number("lvl")+1, "•"
			}
			if strings.TrimSpace(block.Text()) != "" {
				blocks = append(blocks, block)
			}
		}
	}
	return blocks
}

func slideText(parent *node) (text spans) {
	for n := range parent.below("p", "r", "fld", "br") {
		if format := n.child("rPr"); n.is("r") || n.is("fld") {
			text.add(Span{n.text("t"), format.attr("b") == "1", format.attr("i") == "1", format.child("hlinkClick").exists()})
			continue
		}
		if len(text) > 0 {
			text.add(Span{Text: "\n"})
		}
		text = append(text, slideText(n)...)
	}
	return text
}
