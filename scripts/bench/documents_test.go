//go:build linux

package bench

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tickmark/tracker/document"
	"tickmark/tracker/document/documenttest"
	"tickmark/tracker/evidence"
)

type documentKind struct {
	ending, items string
	usual         int
	save          func(texts []string) []byte
}

func documentKinds(b *testing.B) []documentKind {
	return []documentKind{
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
	}
}

// versions returns two in which one item in 100 differs.
func (k documentKind) versions(count int) [2]document.File {
	random, texts := rand.New(rand.NewPCG(6, 0)), make([]string, count)
	for i := range texts {
		texts[i] = strings.Join(strings.Fields(prose(random, 8)), " ")
	}
	changed := slices.Clone(texts)
	for i := 50; i < count; i += 100 {
		changed[i] += " amended"
	}
	return [2]document.File{{Name: "before" + k.ending, Data: k.save(texts)}, {Name: "after" + k.ending, Data: k.save(changed)}}
}

func BenchmarkCompare(b *testing.B) {
	d, dir := newDesk(b), b.TempDir()
	for _, kind := range documentKinds(b) {
		before, after := filepath.Join(dir, "before"+kind.ending), filepath.Join(dir, "after"+kind.ending)
		var took, reading, checking [2]timings
		for size, count := range []int{kind.usual, 10 * kind.usual} {
			files := kind.versions(count)
			d.Must(errors.Join(os.WriteFile(before, files[0].Data, 0o600), os.WriteFile(after, files[1].Data, 0o600)))
			for range 3 {
				took[size].time(func() { d.Run("compare", before, after) })
				reading[size].time(func() { document.Read(files[1]) })
				checking[size].time(func() { evidence.Inspect(&files[0], files[1]) })
			}
		}
		what := fmt.Sprintf("Comparing %d %s", 10*kind.usual, kind.items)
		row{what, "ms", took[1].median(), "a tenth of them", took[0].median(), linear}.add()
		row{"Reading them, for the viewer or for Claude", "ms", reading[1].median(), "a tenth of them", reading[0].median(), linear}.add()
		if kind.ending != ".txt" {
			row{"Checking them", "ms", checking[1].median(), "a tenth of them", checking[0].median(), linear}.add()
		}
		if kind.ending == ".xlsx" {
			row{"Peak memory for comparing them", "MiB", d.peakOf(d.Start(d.Command("compare", before, after))), "the target", 200, 1}.add()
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
