package document

import (
	"bytes"
	"cmp"
	"html"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/orisano/gosax"
	"github.com/xuri/excelize/v2"
)

// A sheet is scanned rather than unmarshalled, which is twenty times as fast and takes no memory of its own.

// visitor is told of elements by their names without a prefix. It must not keep the bytes.
type visitor struct {
	start func(name, attributes []byte)
	// end is given the text of the values, formulas and strings since the element began.
	end func(name, text []byte)
}

func (v visitor) scan(r io.Reader) error {
	reader := gosax.NewReaderSize(r, 64<<10)
	reader.EmitSelfClosingTag = true
	var text []byte
	// A phonetic guide is not part of its cell's text.
	for depth, wanted, phonetic := 0, false, false; ; {
		event, err := reader.Event()
		if err != nil {
			return err
		}
		switch event.Type() {
		case gosax.EventEOF:
			if depth != 0 {
				return ErrDamaged
			}
			return nil
		case gosax.EventStart:
			name, attributes := gosax.Name(event.Bytes)
			switch name, depth = local(name), depth+1; string(name) {
			case "v", "f", "si", "is":
				text = text[:0]
			case "rPh":
				phonetic = true
			}
			wanted = len(name) == 1 && !phonetic && (name[0] == 't' || name[0] == 'v' || name[0] == 'f')
			v.start(name, attributes)
		case gosax.EventEnd:
			name, _ := gosax.Name(event.Bytes)
			name, depth, wanted = local(name), depth-1, false
			phonetic = phonetic && string(name) != "rPh"
			v.end(name, text)
		case gosax.EventText, gosax.EventCData:
			if wanted {
				if text, err = appendText(text, event); err != nil {
					return err
				}
			}
		}
	}
}

func appendText(text []byte, event gosax.Event) ([]byte, error) {
	if event.Type() == gosax.EventCData {
		return append(text, bytes.TrimSuffix(bytes.TrimPrefix(event.Bytes, []byte("<![CDATA[")), []byte("]]>"))...), nil
	}
	plain, err := gosax.Unescape(event.Bytes)
	return append(text, plain...), err
}

func local(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

func eachAttribute(attributes []byte, visit func(name, value []byte)) {
	for len(attributes) > 0 {
		attribute, rest, err := gosax.NextAttribute(attributes)
		if err != nil || len(attribute.Value) < 2 {
			return
		}
		visit(local(attribute.Key), attribute.Value[1:len(attribute.Value)-1])
		attributes = rest
	}
}

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// cellText undoes Excel's own escapes, and gives each program's line ends alike.
func cellText(raw []byte) string {
	text := string(raw)
	if strings.Contains(text, "_x") {
		text = escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		})
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

func scanStrings(r io.Reader) (all []string, err error) {
	err = visitor{func(_, _ []byte) {}, func(name, text []byte) {
		if string(name) == "si" {
			all = append(all, cellText(text))
		}
	}}.scan(r)
	return all, err
}

type link struct{ cell, id, location string }

// master is a formula that other cells share, and where it stands.
type master struct {
	formula     string
	row, column int
}

type sheetScanner struct {
	Sheet
	shared   []string
	styles   int
	date1904 bool
	masters  map[string]master
	links    []link
	// enough, if set, is how many rows are wanted.
	enough int

	writer      rowWriter
	row, column int
	cell        Cell
	// stored is the cell's type in the file, and share the id of the formula that it shares.
	stored, share string
	valued        bool
	err           error
}

func (s *sheetScanner) scan(r io.Reader) error {
	s.row = -1
	err := visitor{s.start, s.end}.scan(readUntil{r, s.full})
	if s.full() {
		s.Rows, err = s.Rows[:s.enough], nil
	}
	return cmp.Or(err, s.err)
}

func (s *sheetScanner) full() bool { return s.enough > 0 && len(s.Rows) >= s.enough }

// readUntil fails once done reports true, so that the rest of a sheet is never unpacked.
type readUntil struct {
	io.Reader
	done func() bool
}

func (r readUntil) Read(into []byte) (int, error) {
	if r.done() {
		return 0, io.ErrUnexpectedEOF
	}
	return r.Reader.Read(into)
}

func (s *sheetScanner) start(name, attributes []byte) {
	switch string(name) {
	case "row":
		s.row, s.column = s.row+1, -1
		eachAttribute(attributes, func(name, value []byte) {
			if string(name) == "r" {
				s.row, _ = CellAt(value)
			}
		})
	case "c":
		s.column, s.cell, s.stored, s.valued = s.column+1, Cell{}, "", false
		eachAttribute(attributes, s.cellAttribute)
	case "f":
		s.share = ""
		eachAttribute(attributes, func(name, value []byte) {
			if string(name) == "si" {
				s.share = string(value)
			}
		})
	case "hyperlink":
		found := map[string]string{}
		eachAttribute(attributes, func(name, value []byte) { found[string(name)] = html.UnescapeString(string(value)) })
		s.links = append(s.links, link{found["ref"], found["id"], found["location"]})
	}
}

func (s *sheetScanner) cellAttribute(name, value []byte) {
	switch string(name) {
	case "r":
		_, s.column = CellAt(value)
	case "s":
		if style, _ := strconv.Atoi(string(value)); style > 0 && style < s.styles {
			s.cell.Style = style
		}
	case "t":
		s.stored = string(value)
	}
}

func (s *sheetScanner) end(name, text []byte) {
	switch string(name) {
	case "v", "is":
		s.value(text)
	case "f":
		s.formula(string(text))
	case "c":
		if s.cell.Formula != "" && !s.valued {
			s.cell.Kind = Pending
		}
		if s.column < 0 || s.column >= excelize.MaxColumns {
			s.err = ErrDamaged
		} else {
			s.writer.add(s.column, s.cell)
		}
	case "row":
		if s.row < 0 || s.row >= excelize.TotalRows {
			s.err = ErrDamaged
		} else if len(s.writer.packed) > 0 {
			s.put(s.row, &s.writer)
		}
	}
}

func (s *sheetScanner) value(text []byte) {
	s.valued = len(text) > 0 || s.stored == "str"
	switch c := &s.cell; s.stored {
	case "s":
		if index, err := strconv.Atoi(string(text)); err == nil && index >= 0 && index < len(s.shared) {
			c.Value = s.shared[index]
		} else if s.valued {
			s.err = ErrDamaged
		}
	case "str", "inlineStr":
		c.Value = cellText(text)
	case "b":
		c.Kind, c.Value = Truth, strings.ToUpper(strconv.FormatBool(string(text) == "1" || string(text) == "true"))
	case "e":
		c.Kind, c.Value = Failure, string(text)
	case "d":
		c.Value = string(text)
		for _, layout := range []string{"2006-01-02T15:04:05", time.RFC3339, time.DateOnly} {
			if at, err := time.Parse(layout, c.Value); err == nil {
				c.Kind, c.Value = Number, strconv.FormatFloat(float64(at.Unix()-dayZero(s.date1904).Unix())/86400, 'f', -1, 64)
			}
		}
	default:
		c.Kind, c.Value = Number, string(text)
	}
}

func (s *sheetScanner) formula(text string) {
	switch first, known := s.masters[s.share]; {
	case text == "TRUE()" || text == "FALSE()":
		// That is how LibreOffice saves a plain TRUE.
	case text == "" && known:
		s.cell.Formula = shifted(first.formula, s.row-first.row, s.column-first.column)
	default:
		if s.cell.Formula = text; s.share != "" {
			s.masters[s.share] = master{text, s.row, s.column}
		}
	}
}
