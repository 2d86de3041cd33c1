package evidence

import (
	"slices"
	"testing"

	"tickmark/tracker"
	"tickmark/tracker/document"
	"tickmark/tracker/document/documenttest"
)

func TestOnlyAPartThatVanishedIsFound(t *testing.T) {
	rows := [][]any{{"a", 1}, {"b", 2}, {"c", 3}}
	plain := document.File{Name: "a.xlsx", Data: documenttest.Workbook(t, rows)}
	charted := document.File{Name: "a.xlsx", Data: documenttest.Workbook(t, rows, documenttest.WithChart)}
	want := []tracker.Finding{{Kind: tracker.FoundGone, Part: string(document.PartChart), Sheet: "Sheet1"}}
	if got := Inspect(&charted, plain).Findings; !slices.Equal(got, want) {
		t.Errorf("without its chart: %+v", got)
	}
	for _, before := range []*document.File{nil, &plain, &charted} {
		if got := Inspect(before, charted); !got.Opens || len(got.Findings) > 0 {
			t.Errorf("with its chart: %+v", got)
		}
	}
}
