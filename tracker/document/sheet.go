package document

import (
	"encoding/binary"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// Sheet is a table in a workbook. Rows and columns count from 0.
type Sheet struct {
	Name    string
	Hidden  bool
	Rows    []Row
	Columns int
}

// ValueKind says how a cell's value is to be read.
type ValueKind uint8

// The kinds of value. A Number may be a date, by its style. Pending is the result of a formula that the file does
// not hold and that could not be computed.
const (
	Words ValueKind = iota
	Number
	Truth
	Failure
	Pending
)

// Cell is a value, and the formula that gives it. The zero value is empty.
type Cell struct {
	Value   string
	Formula string
	Kind    ValueKind
	// Computed is set if the file holds no value for the formula, and Tickmark worked it out.
	Computed bool
	// Style is an index into the document's.
	Style int
}

// Style is what is kept of how a cell looks.
type Style struct {
	// Format is a number format, or Builtin the number of one of Excel's own.
	Format  string
	Builtin int
	Bold    bool
	// Fill is 0xAARRGGBB, or zero.
	Fill uint32
}

// Row holds the cells that are not empty, packed. That takes a fifth of the memory, and is quick to hand on.
type Row string

// Cells returns them by column, in the memory of an earlier result if it is given one.
func (r Row) Cells(reuse []Cell) []Cell {
	cells, at := reuse[:0], 0
	number := func() (n int) {
		for shift := 0; ; shift += 7 {
			n, at = n|int(r[at]&0x7f)<<shift, at+1
			if r[at-1] < 0x80 {
				return n
			}
		}
	}
	text := func() string {
		length := number()
		at += length
		return string(r[at-length : at])
	}
	for at < len(r) {
		column, flags := number(), number()
		for len(cells) <= column {
			cells = append(cells, Cell{})
		}
		cells[column] = Cell{Kind: ValueKind(flags >> 1), Computed: flags&1 != 0, Style: number(), Value: text(), Formula: text()}
	}
	return cells
}

// At returns the cell in a column, or an empty one if the row has no such column.
func At(cells []Cell, column int) Cell {
	if column < 0 || column >= len(cells) {
		return Cell{}
	}
	return cells[column]
}

// rowWriter packs a row.
type rowWriter struct {
	packed  []byte
	columns int
}

func (w *rowWriter) add(column int, cell Cell) {
	if cell.Value == "" && cell.Formula == "" {
		return
	}
	flags := int(cell.Kind) << 1
	if cell.Computed {
		flags++
	}
	for _, n := range [...]int{column, flags, cell.Style} {
		w.packed = binary.AppendUvarint(w.packed, uint64(n))
	}
	for _, text := range [...]string{cell.Value, cell.Formula} {
		w.packed = append(binary.AppendUvarint(w.packed, uint64(len(text))), text...)
	}
	w.columns = max(w.columns, column+1)
}

// put stores a row, and empties the writer.
func (s *Sheet) put(index int, w *rowWriter) {
	for len(s.Rows) <= index {
		s.Rows = append(s.Rows, "")
	}
	s.Rows[index], s.Columns = Row(w.packed), max(s.Columns, w.columns)
	w.packed, w.columns = w.packed[:0], 0
}

// Filled counts the rows that hold anything.
func (s Sheet) Filled() (count int) {
	for _, row := range s.Rows {
		count += min(len(row), 1)
	}
	return count
}

// ColumnName returns the letters of a column.
func ColumnName(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // One past Excel's last has none.
	return name
}

// CellName returns such as "B4".
func CellName(row, column int) string { return ColumnName(column) + strconv.Itoa(row+1) }

// CellAt is the reverse of CellName. It gives -1 for a part that is missing.
func CellAt[T string | []byte](name T) (row, column int) {
	for i := 0; i < len(name) && max(row, column) < 1<<24; i++ {
		switch c := name[i]; {
		case c >= '0' && c <= '9':
			row = row*10 + int(c-'0')
		case c|0x20 >= 'a' && c|0x20 <= 'z':
			column = column*26 + int(c|0x20-'a') + 1
		}
	}
	return row - 1, column - 1
}
