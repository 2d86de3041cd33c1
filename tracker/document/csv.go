package document

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
)

var (
	// statedSeparator is a first line that Excel writes and obeys.
	statedSeparator = regexp.MustCompile(`^sep=(.)\n`)
	figure          = regexp.MustCompile(`^[-+(]?\p{Sc}? ?\d[\d.,' ]*(\p{Sc}|%|\))?$`)
)

// readCSV keeps each value as it is written, since a date or an amount can be read in several ways.
func readCSV(d *Document, file File) error {
	text, err := decode(file.Data)
	if err != nil {
		return ErrDamaged
	}
	separator := separatorOf(text)
	if stated := statedSeparator.FindStringSubmatch(text); stated != nil {
		separator, text = []rune(stated[1])[0], text[len(stated[0]):]
	}
	var sheet Sheet
	var row rowWriter
	for records, line := csvReader(text, separator), 0; len(sheet.Rows) <= maxLines; {
		record, err := records.Read()
		if errors.Is(err, io.EOF) || file.FirstRows > 0 && len(sheet.Rows) >= file.FirstRows {
			d.Sheets, d.Styles, d.Plain = []Sheet{sheet}, []Style{{}}, true
			return nil
		} else if err != nil {
			return err
		}
		// The reader passes over empty lines, which are rows all the same.
		first, _ := records.FieldPos(0)
		last, _ := records.FieldPos(len(record) - 1)
		for column, value := range record {
			row.add(column, Cell{Value: value})
		}
		sheet.put(len(sheet.Rows)+first-line-1, &row)
		line = last + strings.Count(record[len(record)-1], "\n")
	}
	return ErrTooLarge
}

// IsFigure reports whether the text of a plain cell reads as a number, and so belongs at the right.
func IsFigure(text string) bool { return figure.MatchString(text) }

func csvReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.ReuseRecord = separator, -1, true, true
	return r
}

// separatorOf returns the one that cuts the most of the first rows into the same number of cells. The comma comes
// last, as it is also part of amounts.
func separatorOf(text string) rune {
	best, most := ',', 0
	for _, separator := range "\t;|," {
		records, rows := csvReader(text[:min(len(text), 64<<10)], separator), map[int]int{}
		for range 50 {
			record, err := records.Read()
			if err != nil {
				break
			}
			if rows[len(record)]++; len(record) > 1 && rows[len(record)] > most {
				best, most = separator, rows[len(record)]
			}
		}
	}
	return best
}
