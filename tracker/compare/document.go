package compare

import (
	"archive/zip"
	"encoding/xml"
	"path"
	"slices"
	"strings"
)

func documents(a, b []byte) (Result, error) {
	before, after, err := both(a, b, paragraphs)
	if err != nil {
		return Result{}, err
	}
	return hunks(Document, before, after, edits(before, after)), nil
}

// paragraphs gives the text of a Word file: its body, then its margins and notes.
func paragraphs(data []byte) ([]string, error) {
	all, err := parts(data)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(all, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	var r wordReader
	for _, kind := range []string{"document", "header", "footer", "footnotes", "endnotes", "comments"} {
		found := false
		for _, part := range all {
			if ok, _ := path.Match("word/"+kind+"*.xml", part.Name); !ok {
				continue
			}
			found = true
			if err := walkXML(part, r.visit); err != nil {
				return nil, err
			}
		}
		if kind == "document" && !found {
			return nil, errDamaged
		}
	}
	return r.lines, nil
}

// wordReader gathers text as it reads with every tracked change accepted.
type wordReader struct {
	lines  []string
	line   strings.Builder
	cells  []string
	inText bool
	// rows counts the open table rows, and hidden the open elements that hold nothing to show.
	rows, hidden int
}

func (r *wordReader) visit(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		r.start(t.Name.Local)
	case xml.EndElement:
		r.end(t.Name.Local)
	case xml.CharData:
		if r.inText {
			r.line.Write(t)
		}
	}
	if len(r.lines)+len(r.cells) > MaxLines {
		return errTooLarge
	}
	return nil
}

func (r *wordReader) start(name string) {
	switch {
	// A Fallback repeats a text box for older readers, and pPr holds tab stops that are not tabs.
	case r.hidden > 0, name == "Fallback", name == "pPr", name == "del", name == "moveFrom":
		r.hidden++
	case name == "t":
		r.inText = true
	case name == "tr":
		r.rows++
	case name == "tab":
		r.line.WriteByte('\t')
	case name == "br", name == "cr":
		r.line.WriteByte(' ')
	case name == "noBreakHyphen":
		r.line.WriteByte('-')
	}
}

func (r *wordReader) end(name string) {
	switch {
	case r.hidden > 0:
		r.hidden--
	case name == "t":
		r.inText = false
	case name == "p" && r.rows > 0:
		r.line.WriteByte(' ')
	case name == "p":
		if text := r.take(); strings.TrimSpace(text) != "" {
			r.lines = append(r.lines, text)
		}
	case name == "tc" && r.rows == 1:
		r.cells = append(r.cells, strings.TrimSpace(r.take()))
	case name == "tr":
		if r.rows--; r.rows == 0 {
			r.lines = append(r.lines, strings.Join(r.cells, " | "))
			r.cells = nil
		}
	}
}

func (r *wordReader) take() string {
	defer r.line.Reset()
	return r.line.String()
}
