package present

import (
	"cmp"
	"image"
	"slices"
	"sort"
	"strings"

	"tickmark/tracker"
	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// paper is a document that is not a workbook, as a tab shows it.
type paper struct {
	changes
	tab   ViewerTab
	lines []paperLine
	// shares holds the widths of the columns of each table, by the index of its lines.
	shares map[int][]float32
	source *show.Paper
}

// paperLine is a row of a paper. At is an index among the pairs under ViewChanges, and otherwise among the blocks.
type paperLine struct {
	at   int32
	part paperPart
}

// paperPart says what of a block a row shows.
type paperPart uint8

const (
	wholeBlock paperPart = iota
	// A changed line of a text takes two rows, and a page of a PDF up to three.
	oldWords
	newWords
	pageTitle
	pictures
	leftOut
)

// contextLines is how many unchanged lines of a text stand on each side of a change.
const contextLines = 3

func newPaper(c changes, tab ViewerTab) *paper {
	p := &paper{changes: c, tab: tab, shares: map[int][]float32{}}
	count, kind := len(c.Pairs), cmp.Or(c.After, c.Before).Kind
	if tab != ViewChanges {
		count, kind = p.version().Len(), p.version().Kind
	}
	for at := range count {
		add := func(parts ...paperPart) {
			for _, part := range parts {
				p.lines = append(p.lines, paperLine{int32(at), part})
			}
		}
		switch op := p.op(at); {
		case tab == ViewChanges && (kind == document.Text && !p.nearChange(at, contextLines) || kind == document.Pages && op == compare.Same):
			if len(p.lines) == 0 || p.lines[len(p.lines)-1].part != leftOut {
				add(leftOut)
			}
		case kind == document.Text && op == compare.Changed:
			add(oldWords, newWords)
		case kind == document.Text:
			add(wholeBlock)
		case kind == document.Pages && op == compare.Changed && markedText(c.Marked[at]) != "":
			add(pageTitle, wholeBlock, pictures)
		case kind == document.Pages:
			add(pageTitle, pictures)
		case p.blockAt(at).Kind == document.Figure:
			add(pictures)
		default:
			add(wholeBlock)
		}
	}
	p.measureTables()
	p.source = &show.Paper{Block: p.block}
	return p
}

func (p *paper) version() *document.Document {
	if p.tab == ViewBefore {
		return p.Before
	}
	return p.After
}

func (p *paper) op(at int) compare.Op {
	if p.tab != ViewChanges {
		return compare.Same
	}
	return p.Pairs[at].Op
}

func (p *paper) blockAt(at int) document.Block {
	if p.tab != ViewChanges {
		return p.version().Block(at)
	}
	return p.Block(at)
}

func (p *paper) nearChange(at, within int) bool {
	return slices.ContainsFunc(p.Pairs[max(at-within, 0):min(at+within+1, len(p.Pairs))], func(pair compare.Pair) bool { return pair.Op != compare.Same })
}

// measureTables shares out each table's width by how much its columns hold.
func (p *paper) measureTables() {
	if cmp.Or(p.After, p.Before).Kind == document.Text {
		return
	}
	for from := 0; from < len(p.lines); from++ {
		var shares []float32
		to := from
		for ; to < len(p.lines) && p.blockAt(int(p.lines[to].at)).Kind == document.TableRow; to++ {
			for i, cell := range p.blockAt(int(p.lines[to].at)).Cells {
				if i == len(shares) {
					shares = append(shares, 6)
				}
				shares[i] = max(shares[i], min(40, float32(len(document.Block{Cells: [][]document.Span{cell}}.Text()))))
			}
		}
		for ; from < to; from++ {
			p.shares[from] = shares
		}
	}
}

// lineOf returns the first row of a pair.
func (p *paper) lineOf(at int) int {
	return sort.Search(len(p.lines), func(i int) bool { return int(p.lines[i].at) >= at })
}

func (p *paper) block(index int) show.Block {
	line := p.lines[index]
	at, op, block := int(line.at), p.op(int(line.at)), p.blockAt(int(line.at))
	shown := show.Block{Level: block.Level, Marker: block.Marker, Tone: opTones[op], Shares: p.shares[index]}
	plain := func(kind show.BlockKind, text string) show.Block {
		return show.Block{Kind: kind, Tone: shown.Tone, Cells: [][]show.Span{{{Text: text}}}}
	}
	switch {
	case line.part == leftOut:
		return plain(show.BlockNote, "…")
	case (line.part == pageTitle || block.Section()) && op != compare.Same:
		return plain(show.BlockSection, became(sectionName(block), op))
	case line.part == pageTitle || block.Section():
		return plain(show.BlockSection, sectionName(block))
	case block.Kind == document.Chart:
		return plain(show.BlockNote, partName(document.PartChart, block.Text()))
	}
	shown.Kind = map[document.BlockKind]show.BlockKind{
		document.Heading: show.BlockHeading, document.Item: show.BlockItem, document.Code: show.BlockCode, document.TableRow: show.BlockTableRow,
	}[block.Kind]
	if line.part == oldWords || line.part == newWords {
		op = map[paperPart]compare.Op{oldWords: compare.Removed, newWords: compare.Added}[line.part]
		shown.Tone = opTones[op]
	}
	if shown.Kind == show.BlockCode {
		shown.Marker = strings.TrimSpace(signs[op])
	}
	if p.op(at) != compare.Changed {
		for _, cell := range block.Cells {
			var spans []show.Span
			for _, span := range cell {
				spans = append(spans, spanOf(compare.Piece{Span: span}))
				spans[len(spans)-1].Struck = op == compare.Removed && shown.Kind != show.BlockCode
			}
			shown.Cells = append(shown.Cells, spans)
		}
		return shown
	}
	for _, cell := range p.Marked[at] {
		var spans []show.Span
		for _, piece := range cell {
			if op == compare.Changed || piece.Op == compare.Same || piece.Op == op {
				spans = append(spans, spanOf(piece))
			}
		}
		shown.Cells = append(shown.Cells, spans)
	}
	return shown
}

func spanOf(piece compare.Piece) show.Span {
	return show.Span{Text: piece.Text, Bold: piece.Bold, Italic: piece.Italic, Link: piece.Link, Tone: opTones[piece.Op], Struck: piece.Op == compare.Removed}
}

// PictureOf returns a picture of one version of the file, or nil until it has loaded. It is done once that has been tried.
type PictureOf func(version tracker.Version, picture document.Picture, side int) (drawn image.Image, done bool)

// row returns a row, given the file and the pair that the person has gone to.
func (p *paper) row(index int, file tracker.FileChange, current int, load PictureOf) show.Row {
	line, key := p.lines[index], show.Kind("block").At(index)
	at := int(line.at)
	if line.part != pictures {
		return show.BlockRow{Key: key, Paper: p.source, Index: index, Current: at == current && line.part != leftOut}
	}
	pair := compare.Pair{Before: -1, After: line.at}
	switch p.tab {
	case ViewChanges:
		if pair = p.Pairs[at]; pair.Op == compare.Same || pair.Op == compare.Moved {
			pair.Before = -1
		}
	case ViewBefore:
		pair = compare.Pair{Before: line.at, After: -1}
	}
	row := show.PicturesRow{Key: key, Tone: opTones[pair.Op]}
	add := func(d *document.Document, index int32, version *tracker.Version, caption string) {
		if index < 0 {
			return
		}
		block := d.Blocks[index]
		if pair.Op == compare.Added || pair.Op == compare.Removed {
			caption = became(partName(document.PartPicture, block.Text()), pair.Op)
		}
		if pair.Op == compare.Same || pair.Op == compare.Moved || block.Kind == document.Page && pair.Op != compare.Changed {
			caption = ""
		}
		row.Pictures[row.Count], row.Count = pictureOf(*version, block.Picture, caption, load), row.Count+1
		row.Whole = d.Kind == document.Image
	}
	add(p.Before, pair.Before, file.Before, words.T("Before"))
	add(p.After, pair.After, file.After, words.T("After"))
	return row
}

func pictureOf(version tracker.Version, picture document.Picture, caption string, load PictureOf) show.Picture {
	const largest = 1400
	shown := show.Picture{Width: picture.Width, Height: picture.Height, Caption: caption}
	drawn, done := load(version, picture, min(cmp.Or(max(picture.Width, picture.Height), largest), largest))
	if shown.Image = drawn; done && drawn == nil {
		shown.Note = words.T("This picture cannot be shown here.")
	}
	return shown
}
