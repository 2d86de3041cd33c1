package document

import (
	"cmp"
	"path"
	"strings"
)

// emuPerPixel converts Office's lengths.
const emuPerPixel = 9525

// figures returns the pictures and charts in a drawing of a Word file or a slide.
func (o *office) figures(drawing *node, targets map[string]string) (blocks []Block) {
	about, size := drawing.first("docPr", "cNvPr"), drawing.first("extent", "xfrm")
	if size.is("xfrm") {
		size = size.child("ext")
	}
	for found := range drawing.below("blip", "imagedata", "chart", "txbxContent") {
		switch part := targets[found.related()]; {
		case found.is("txbxContent"):
		case found.is("chart"):
			title, detail := o.chart(part)
			block := blockOf(Chart, title)
			values := []string{detail}
			for value := range o.xml(part).below("v") {
				values = append(values, value.Chars)
			}
			block.Picture.Hash = strings.Join(values, "\n")
			blocks = append(blocks, block)
		default:
			block := blockOf(Figure, cmp.Or(about.attr("descr"), drawing.first("cNvPr").attr("name"), about.attr("name"), path.Base(part)))
			block.Picture = Picture{Part: part, Width: size.number("cx") / emuPerPixel, Height: size.number("cy") / emuPerPixel, Hash: hashOf(o.bytes(part))}
			blocks = append(blocks, block)
		}
	}
	return blocks
}
