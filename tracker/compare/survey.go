package compare

import (
	"encoding/xml"
	"path"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// maxLookups bounds the steps of finding formulas. For each, excelize searches the row and the
// merged ranges from their start.
const maxLookups = 500_000_000

// A survey looks a workbook over before excelize reads it. That package fills in every empty cell
// up to the last one of a row, whatever the cost, and takes a sheet that is cut short for a whole one.
type survey struct {
	// formulas holds the places that have a formula on some sheet.
	formulas map[place]bool

	at                     place
	width, cells           int
	merged, count, lookups int64
}

// place is the position of a cell, counted from 1.
type place struct{ column, row int }

func surveyWorkbook(data []byte) (map[place]bool, error) {
	all, err := parts(data)
	if err != nil {
		return nil, err
	}
	s := survey{formulas: map[place]bool{}}
	for _, part := range all {
		if path.Ext(part.Name) != ".xml" || path.Base(part.Name) == "calcChain.xml" {
			continue
		}
		s.at, s.merged, s.count = place{}, 0, 0
		if err := walkXML(part, s.visit); err != nil {
			return nil, err
		}
		s.lookups += s.merged * s.count
	}
	if s.lookups > maxLookups {
		return nil, errTooLarge
	}
	return s.formulas, nil
}

func (s *survey) visit(token xml.Token) error {
	element, ok := token.(xml.StartElement)
	if !ok {
		return nil
	}
	var ref string
	for _, attr := range element.Attr {
		if attr.Name.Local == "r" {
			ref = attr.Value
		}
	}
	switch element.Name.Local {
	case "row":
		row, err := strconv.Atoi(ref)
		if err != nil || row <= s.at.row || row > excelize.TotalRows {
			row = s.at.row + 1
		}
		s.cells += row - s.at.row - 1
		s.at, s.width = place{row: row}, 0
	case "c":
		column, _, err := excelize.CellNameToCoordinates(ref)
		if err != nil {
			column = s.at.column + 1
		}
		s.cells += max(column-s.width, 1)
		s.at.column, s.width = column, max(column, s.width)
	case "f":
		s.formulas[s.at] = true
		s.count++
		s.lookups += int64(s.at.column)
	case "mergeCell":
		s.merged++
	}
	if s.cells > MaxCells {
		return errTooLarge
	}
	return nil
}
