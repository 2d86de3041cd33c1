package document

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// Reference is a range that a formula names. A whole column has -1 for its rows, and a whole row for its columns.
type Reference struct {
	// Sheet is empty for the formula's own.
	Sheet         string
	Rows, Columns [2]int
}

var (
	// formulaPart matches a text, or a range with its sheet, or any other name.
	formulaPart = regexp.MustCompile(`"(?:[^"]|"")*"|(?:('(?:[^']|'')+'|[\pL\pN_.]+)!)?` +
		`(\$?[A-Za-z]{1,3}\$?\d+(?::\$?[A-Za-z]{1,3}\$?\d+)?|\$?[A-Za-z]{1,3}:\$?[A-Za-z]{1,3}|\$?\d+:\$?\d+)([\pL\pN_.]*\(?)|[\pL\pN_.]+\(?`)
	coordinate = regexp.MustCompile(`\$?[A-Za-z]+|\$?\d+`)
)

// mapParts rewrites the ranges of a formula, and its other words and texts.
func mapParts(formula string, ranges func(sheet, cells string) string, other func(string) string) string {
	return formulaPart.ReplaceAllStringFunc(formula, func(part string) string {
		// A name such as LOG10 only starts like a cell.
		if found := formulaPart.FindStringSubmatch(part); found[2] != "" && found[3] == "" {
			return ranges(found[1], found[2])
		}
		return other(part)
	})
}

// shifted returns a formula as it reads when it is copied so many rows down and columns along.
func shifted(formula string, rows, columns int) string {
	return mapParts(formula, func(sheet, cells string) string {
		if sheet != "" {
			sheet += "!"
		}
		return sheet + coordinate.ReplaceAllStringFunc(cells, func(one string) string {
			switch row, column := CellAt(one); {
			case one[0] == '$':
				return one
			case column >= 0:
				return ColumnName(column + columns)
			default:
				return strconv.Itoa(row + rows + 1)
			}
		})
	}, func(part string) string { return part })
}

// Shape returns a formula without its ranges, spelt as any program would have it, and those ranges.
func Shape(formula string) (shape string, references []Reference) {
	shape = mapParts(formula, func(sheet, cells string) string {
		first, last, _ := strings.Cut(cells, ":")
		r := Reference{Sheet: strings.ReplaceAll(strings.Trim(sheet, "'"), "''", "'")}
		r.Rows[0], r.Columns[0] = CellAt(first)
		r.Rows[1], r.Columns[1] = CellAt(cmp.Or(last, first))
		references = append(references, r)
		return "□"
	}, func(part string) string {
		if part[0] == '"' {
			return strings.ReplaceAll(part, " ", "␠")
		}
		if number, err := strconv.ParseFloat(part, 64); err == nil {
			return strconv.FormatFloat(number, 'g', -1, 64)
		}
		return strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(part), "_XLFN."), "_XLWS.")
	})
	return spellings.Replace(shape), references
}

var spellings = strings.NewReplacer(" ", "", "\n", "", "TRUE()", "TRUE", "FALSE()", "FALSE")
