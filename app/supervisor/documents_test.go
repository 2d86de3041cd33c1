package supervisor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/tracker"
	"tickmark/tracker/document/documenttest"
)

func look(path string, page int) reply {
	return do(agenttest.Use("mcp__tickmark__read_document", agenttest.Input{"file_path": path, "page": page}))
}

func TestClaudeReadsDocumentsUnasked(t *testing.T) {
	documenttest.ReadsPDF(t)
	s := newStory(t, files{
		"sums.xlsx":  string(documenttest.Workbook(t, [][]any{{20, 22, "=A1+B1"}})),
		"lease.docx": string(documenttest.Word(t, documenttest.Paragraph(strings.Repeat("Terms. ", 2000)), documenttest.Paragraph(strings.Repeat("More. ", 900)+"The end"))),
		"bill.pdf":   string(documenttest.PDF("Cover", "Total due 88")),
		"photo.HEIC": photo(t, 9),
	}, noFence)
	s.start(look("sums.xlsx", 1), look("$PROJECT/lease.docx", 2), look("bill.pdf", 2), look("bill.pdf", 3), look("photo.HEIC", 1))
	view := s.ends(tracker.Done)
	for _, text := range []string{"C1: 42 (=A1+B1)", "Page 2 of 2.", "The end", "Total due 88", "its last page is 2", "A picture of 1600 by 1000 pixels."} {
		s.heard(text)
	}
	s.equal("changes", view.All.Any(), false)
}

func TestClaudeIsNotShownWhatIsOutsideOrDenied(t *testing.T) {
	s := newStory(t, files{"pay/wages.csv": "secret wages\n"}, settings(`{"permissions": {"deny": ["Read(./pay/**)"]}}`))
	outside := filepath.Join(s.Home, "diary.csv")
	s.must(os.WriteFile(outside, []byte("secret diary\n"), 0o600))
	// Where links cannot be made, these names are simply missing.
	_, _ = os.Symlink(outside, s.path("out.csv")), os.Symlink(s.path("pay/wages.csv"), s.path("in.csv"))
	s.start(look(outside, 1), look("../diary.csv", 1), look("out.csv", 1), look("pay/wages.csv", 1), look("in.csv", 1))
	s.ends(tracker.Done)
	s.heard("reads only the working folder")
	s.heard("rules keep it from you")
	s.equal("a secret was told", s.Heard("secret wages") || s.Heard("secret diary"), false)
}

// found lists what still holds of a task's findings.
func (s *story) found(position int) (all []string) {
	findings, _ := s.job.View().Findings(s.key(position))
	for _, f := range findings {
		all = append(all, strings.Join(strings.Fields(strings.Join([]string{f.Path, string(f.Kind), f.Part, f.Cell, f.Name}, " ")), " "))
	}
	return all
}

func TestWhatATaskWroteIsExamined(t *testing.T) {
	rows := [][]any{{"Bread", 1}, {"Buns", 2}, {"Rye", 3}}
	sound := string(documenttest.Workbook(t, rows, documenttest.WithChart))
	s := newStory(t, files{
		"book.xlsx": sound, "rows.csv": strings.Repeat("a,b\n", 100), "new/sound": sound,
		"new/resaved": string(documenttest.Workbook(t, append(rows, []any{"=NOSUCH(1)", "=B1/0"}))),
	}, allowShell)
	s.start(plan("Spoil", "Copy"),
		task(1, shell("cp new/resaved book.xlsx; echo a,b > rows.csv; : > empty.txt; echo no > report.docx"), write("index.html", `<a href="menu.html">M</a><img src="book.xlsx">`)),
		task(2, shell("cp new/sound copy.xlsx")))
	s.ends(tracker.Done)
	all := []string{
		"book.xlsx error B4 #DIV/0!", "book.xlsx gone chart", "empty.txt empty", "index.html deadLink menu.html", "report.docx damaged", "rows.csv fewerRows",
	}
	s.equal("found", s.found(1), all)
	faults, opened := s.job.View().Findings(s.key(2))
	s.equal("the sound task", []int{len(faults), opened}, []int{0, 1})

	s.restart()
	s.equal("found, after a restart", s.found(1), all)
	s.followUp(shell("cp new/sound book.xlsx; rm empty.txt report.docx"), write("menu.html", "Menu"))
	s.ends(tracker.Done)
	s.equal("left, once mended", s.found(1), all[5:])
	s.goBack(s.some(1, "rows.csv"))
	s.equal("left, once undone", len(s.found(1)), 0)
}
