// Package evidence looks for faults in the files that a task wrote. It states only what it has seen: a file that
// cannot be read for a password, its size or its kind has no findings, and is not said to open.
package evidence

import (
	"bytes"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"tickmark/tracker"
	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/tracker/paths"
)

// Report is what one file shows by itself.
type Report struct {
	Opens    bool
	Findings []tracker.Finding
	// Links holds the files that a web page leads to, relative to it, or to its site if they start with a slash.
	Links []string
}

// mostFindings is how many are kept of one file.
const mostFindings = 20

func isWebPage(name string) bool {
	ending := strings.ToLower(path.Ext(name))
	return ending == ".html" || ending == ".htm"
}

// Wanted reports whether a file of some name is one that people open, and so is worth a look.
func Wanted(name string) bool {
	return !strings.Contains("/"+name, "/.") && !paths.IsLock(name) &&
		(document.KindOf(name) != document.Text || isWebPage(name) || strings.EqualFold(path.Ext(name), ".txt"))
}

// Inspect reads a file, beside its earlier version if it is a workbook that has one. Like the readers, it is for
// package reader to call.
func Inspect(before *document.File, file document.File) (r Report) {
	switch {
	case len(file.Data) == 0:
		return Report{Findings: []tracker.Finding{{Kind: tracker.FoundEmpty}}}
	case isWebPage(file.Name):
		return Report{Links: linksOf(file.Data)}
	case document.KindOf(file.Name) == document.Text:
		return r
	}
	result := compare.Files(before, &file)
	d := result.After
	if d.Kind == document.Image && d.Trouble == 0 {
		_, err := document.Draw(file, document.Picture{}, 1)
		if d.Trouble, _ = errors.AsType[document.ReadError](err); err != nil && d.Trouble == 0 {
			return r
		}
	}
	if r.Opens = d.Trouble == 0 && d.Kind != document.Unknown; d.Trouble == document.ErrDamaged {
		r.Findings = []tracker.Finding{{Kind: tracker.FoundDamaged}}
	}
	r.Findings = slices.Concat(r.Findings, errorsIn(d), lostIn(result))
	r.Findings = r.Findings[:min(len(r.Findings), mostFindings)]
	return r
}

// errorsIn gives one finding for each error on each sheet.
func errorsIn(d *document.Document) (findings []tracker.Finding) {
	var cells []document.Cell
	for _, sheet := range d.Sheets {
		for row := range sheet.Rows {
			cells = sheet.Rows[row].Cells(cells)
			for column, cell := range cells {
				if cell.Kind != document.Failure {
					continue
				}
				next := tracker.Finding{Kind: tracker.FoundError, Sheet: sheet.Name, Cell: document.CellName(row, column), Name: cell.Value, Count: 1}
				if at := slices.IndexFunc(findings, next.Like); at >= 0 {
					findings[at].Count++
				} else if len(findings) < mostFindings {
					findings = append(findings, next)
				}
			}
		}
	}
	return findings
}

func lostIn(r *compare.Result) (findings []tracker.Finding) {
	gone := map[string]bool{}
	for _, s := range r.Sheets {
		if s.Before < 0 {
			continue
		}
		before := r.Before.Sheets[s.Before]
		if s.After < 0 {
			gone[before.Name] = true
			findings = append(findings, tracker.Finding{Kind: tracker.FoundGone, Part: string(document.PartSheet), Name: before.Name})
		} else if had, after := before.Filled(), r.After.Sheets[s.After]; had-after.Filled() >= min(50, max(5, had/4)) {
			findings = append(findings, tracker.Finding{Kind: tracker.FoundFewerRows, Sheet: after.Name, Count: had - after.Filled()})
		}
	}
	fewer := fewerParts(r)
	for _, change := range r.Changes {
		if change.Unit != compare.Parts || change.Op != compare.Removed {
			continue
		}
		// A note or a link goes with its row, and one part may have been given a new name or been replaced.
		part := r.Parts[change.At]
		if part.Cell == "" && !gone[part.Sheet] && len(findings) < mostFindings && fewer[part.Kind] > 0 {
			findings = append(findings, tracker.Finding{Kind: tracker.FoundGone, Part: string(part.Kind), Sheet: part.Sheet, Name: part.Name})
		}
	}
	return findings
}

// fewerParts says by how many the parts of each kind have gone down.
func fewerParts(r *compare.Result) map[document.PartKind]int {
	if r.Before == nil {
		return nil
	}
	fewer := map[document.PartKind]int{}
	for _, part := range r.Before.Parts {
		fewer[part.Kind]++
	}
	for _, part := range r.After.Parts {
		fewer[part.Kind]--
	}
	return fewer
}

func linksOf(page []byte) (links []string) {
	seen := map[string]bool{}
	for tokens := html.NewTokenizer(bytes.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Data == "base" && token.Type != html.TextToken {
			return nil // Its links lead somewhere else.
		}
		for _, attribute := range token.Attr {
			// A template's blanks are filled in later.
			if attribute.Key != "href" && attribute.Key != "src" && attribute.Key != "poster" || strings.ContainsAny(attribute.Val, "{<$") {
				continue
			}
			to, err := url.Parse(strings.TrimSpace(attribute.Val))
			if err == nil && to.Scheme == "" && to.Host == "" && path.Ext(to.Path) != "" && !seen[to.Path] {
				seen[to.Path], links = true, append(links, to.Path)
			}
		}
	}
	return links
}
