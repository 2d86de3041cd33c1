package document

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"
)

func readWorkbook(d *Document, file File) error {
	o, err := openOffice(file.Data)
	if err != nil {
		return err
	}
	name, root := o.main("workbook")
	related := o.relations(name)
	parts := related.targets()
	date1904 := slices.Contains([]string{"1", "true"}, root.child("workbookPr").attr("date1904"))
	d.Styles, d.Parts = readStyles(o.xml(related.ofType("styles"))), related.unread("")
	var shared []string
	o.read(related.ofType("sharedStrings"), func(r io.Reader) (err error) {
		shared, err = scanStrings(r)
		return err
	})
	for _, listed := range root.child("sheets").Children {
		part := parts[listed.related()]
		s := sheetScanner{shared: shared, styles: len(d.Styles), date1904: date1904, masters: map[string]master{}, enough: file.FirstRows}
		s.Name, s.Hidden = listed.attr("name"), strings.HasSuffix(strings.ToLower(listed.attr("state")), "hidden")
		if o.read(part, s.scan); o.parts[partKey(part)] == nil && listed.related() != "" {
			return ErrDamaged
		}
		for len(s.Rows) > 0 && s.Rows[len(s.Rows)-1] == "" {
			s.Rows = s.Rows[:len(s.Rows)-1]
		}
		d.Sheets, d.Parts = append(d.Sheets, s.Sheet), append(d.Parts, o.sheetParts(part, s.Name, s.links)...)
	}
	if len(d.Sheets) == 0 || o.err != nil {
		return cmp.Or(o.err, error(ErrDamaged))
	}
	if file.FirstRows == 0 {
		d.compute(file.Data)
	}
	if date1904 {
		d.countFrom1900()
	}
	return nil
}

func readStyles(root *node) []Style {
	formats := map[int]string{}
	for _, format := range root.child("numFmts").Children {
		formats[format.number("numFmtId")] = format.attr("formatCode")
	}
	at := func(list string, index int) *node {
		if all := root.child(list).Children; index >= 0 && index < len(all) {
			return all[index]
		}
		return &node{}
	}
	var styles []Style
	for _, xf := range root.child("cellXfs").Children {
		style := Style{Format: formats[xf.number("numFmtId")], Bold: at("fonts", xf.number("fontId")).child("b").on()}
		if strings.EqualFold(style.Format, "General") {
			style.Format = ""
		} else if style.Format == "" {
			style.Builtin = xf.number("numFmtId")
		}
		fill := at("fills", xf.number("fillId")).child("patternFill")
		if colour, err := strconv.ParseUint(fill.child("fgColor").attr("rgb"), 16, 32); err == nil && fill.attr("patternType") == "solid" && colour&0xffffff != 0xffffff {
			style.Fill = uint32(colour) | 0xff<<24
		}
		styles = append(styles, style)
	}
	if styles == nil {
		return []Style{{}}
	}
	return styles
}

// sheetParts lists what a sheet has beside its cells.
func (o *office) sheetParts(name, sheet string, links []link) []Part {
	related := o.relations(name)
	parts, targets := related.unread(sheet), related.targets()
	for _, l := range links {
		parts = append(parts, Part{Kind: PartLink, Sheet: sheet, Cell: l.cell, Name: cmp.Or(targets[l.id], l.location)})
	}
	for note := range o.xml(related.ofType("comments")).below("comment") {
		parts = append(parts, Part{Kind: PartNote, Sheet: sheet, Cell: note.attr("ref"), Name: strings.TrimSpace(note.text("t"))})
	}
	drawing := related.ofType("drawing")
	if drawing == "" {
		return parts
	}
	related = o.relations(drawing)
	parts, targets = append(parts, related.unread(sheet)...), related.targets()
	for shape := range o.xml(drawing).below("pic", "graphicFrame", "sp") {
		part := Part{Sheet: sheet}
		switch chart := shape.first("chart"); {
		case shape.is("pic"):
			about := shape.first("cNvPr")
			part.Kind, part.Name, part.Identity = PartPicture, about.attr("name"), hashOf(o.bytes(targets[shape.first("blip").related()]))
		case chart.exists():
			part.Kind = PartChart
			part.Name, part.Detail = o.chart(targets[chart.related()])
		case shape.is("sp"):
			part.Kind, part.Name = PartShape, shape.text("t")
		default:
			continue
		}
		parts = append(parts, part)
	}
	return parts
}
