package reader

import (
	"cmp"
	"encoding/gob"
	"slices"

	"tickmark/tracker/document"
)

// Gob holds each message whole, and several times over as it grows. So the rows of workbooks follow their reply in pieces.

const rowsAtOnce = 2000

func (r *reply) sheets() (all []*document.Sheet) {
	if r.Compared == nil {
		return nil
	}
	for _, d := range []*document.Document{r.Compared.Before, r.Compared.After} {
		for i := 0; d != nil && i < len(d.Sheets); i++ {
			all = append(all, &d.Sheets[i])
		}
	}
	return all
}

func (r reply) send(to *gob.Encoder) error {
	var rows [][]document.Row
	for _, sheet := range r.sheets() {
		rows, r.Rows, sheet.Rows = append(rows, sheet.Rows), append(r.Rows, len(sheet.Rows)), nil
	}
	err := to.Encode(r)
	for _, all := range rows {
		for piece := range slices.Chunk(all, rowsAtOnce) {
			err = cmp.Or(err, to.Encode(piece))
		}
	}
	return err
}

func (r *reply) receive(from *gob.Decoder) error {
	if err := from.Decode(r); err != nil {
		return err
	}
	for i, sheet := range r.sheets() {
		for sheet.Rows = slices.Grow(sheet.Rows, r.Rows[i]); len(sheet.Rows) < r.Rows[i]; {
			var piece []document.Row
			if err := from.Decode(&piece); err != nil {
				return err
			}
			sheet.Rows = append(sheet.Rows, piece...)
		}
	}
	return nil
}
