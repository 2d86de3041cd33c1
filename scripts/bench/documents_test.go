//go:build linux

package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tickmark/tracker/document/documenttest"
)

// BenchmarkCompare times `tickmark compare` on two versions in which one item in 100 differs.
func BenchmarkCompare(b *testing.B) {
	d, dir := newDesk(b), b.TempDir()
	for _, kind := range []struct {
		ending, items string
		usual         int
		save          func(texts []string) []byte
	}{
		{".txt", "lines", 50_000, func(texts []string) []byte { return []byte(strings.Join(texts, "\n")) }},
		{".docx", "paragraphs", 2000, func(texts []string) []byte {
			var body []string
			for _, text := range texts {
				body = append(body, documenttest.Paragraph(text))
			}
			return documenttest.Word(b, body...)
		}},
		{".pdf", "pages", 100, func(texts []string) []byte { return documenttest.PDF(texts...) }},
		{".xlsx", "rows", 10_000, func(texts []string) []byte {
			var rows [][]any
			for n, text := range texts {
				rows = append(rows, []any{n, 46000 + n%365, text, fmt.Sprint("Team ", n%12), float64(n*37%100_000) / 100, n % 7})
			}
			return documenttest.Workbook(b, rows)
		}},
	} {
		before, after := filepath.Join(dir, "before"+kind.ending), filepath.Join(dir, "after"+kind.ending)
		var took [2]timings
		for size, count := range []int{kind.usual, 10 * kind.usual} {
			random, texts := rand.New(rand.NewPCG(6, 0)), make([]string, count)
			for i := range texts {
				texts[i] = strings.Join(strings.Fields(prose(random, 8)), " ")
			}
			changed := slices.Clone(texts)
			for i := 50; i < count; i += 100 {
				changed[i] += " amended"
			}
			d.Must(os.WriteFile(before, kind.save(texts), 0o600))
			d.Must(os.WriteFile(after, kind.save(changed), 0o600))
			for range 3 {
				took[size].time(func() { d.Run("compare", before, after) })
			}
		}
		what := fmt.Sprintf("Comparing %d %s", 10*kind.usual, kind.items)
		row{what, "ms", took[1].median(), "a tenth of them", took[0].median(), linear}.add()
		if kind.ending == ".xlsx" {
			const read = `import openpyxl, sys
for name in sys.argv[1:]:
  sheet = openpyxl.load_workbook(name, read_only=True).active
  sheet.reset_dimensions()
  assert sum(1 for row in sheet.values) == 100000`
			var theirs timings
			theirs.time(func() { d.Must(d.Other("/usr/bin/python3", "-c", read, before, after).Run()) })
			row{what, "ms", took[1].median(), "openpyxl only reading them", theirs.median(), 0.25}.add()
		}
	}
}
