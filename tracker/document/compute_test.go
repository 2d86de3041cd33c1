package document

import (
	"fmt"
	"slices"
	"testing"
)

// A statement with its latest line first has each balance rest on the one below.
func TestAMissingResultIsFollowedUpALongColumnInLinearWork(t *testing.T) {
	allocations := func(rows int) float64 {
		return testing.AllocsPerRun(1, func() {
			var cells []pendingCell
			for row := range rows {
				cells = append(cells, pendingCell{row: row, Cell: Cell{Kind: Number, Value: "1", Formula: fmt.Sprintf("A%d+1", row+2), Computed: true}})
			}
			cells = append(cells, pendingCell{row: rows, Cell: Cell{Kind: Pending, Formula: "RAND()"}})
			(&Document{Sheets: []Sheet{{Name: "Bank"}}}).distrust(cells)
			if at := slices.IndexFunc(cells, func(p pendingCell) bool { return p.Kind != Pending }); at >= 0 {
				t.Errorf("row %d keeps its result", at+1)
			}
		})
	}
	if few, many := allocations(50), allocations(200); many > 8*few {
		t.Errorf("%v allocations for 50 rows, and %v for 200", few, many)
	}
}
