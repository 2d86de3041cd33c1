package compare

import (
	"cmp"
	"slices"

	"tickmark/tracker/document"
)

// compareParts goes by what a part is and not by where, since it moves with its rows.
func (r *Result) compareParts() {
	renamed := map[string]string{}
	for _, sheet := range r.Sheets {
		if sheet.Before >= 0 && sheet.After >= 0 {
			renamed[r.Before.Sheets[sheet.Before].Name] = r.After.Sheets[sheet.After].Name
		}
	}
	before, after := slices.Clone(r.Before.Parts), slices.Clone(r.After.Parts)
	for i, part := range before {
		before[i].Sheet = cmp.Or(renamed[part.Sheet], part.Sheet)
	}
	note := func(op Op, part document.Part) {
		r.add(Change{Unit: Parts, Op: op, At: len(r.Parts), Count: 1})
		r.Parts = append(r.Parts, part)
	}
	for round, key := range []func(document.Part) document.Part{whatItIs, whatItStandsFor} {
		had, kept := map[document.Part]int{}, map[document.Part]int{}
		for _, part := range before {
			had[key(part)]++
		}
		after = slices.DeleteFunc(after, func(part document.Part) bool {
			if kept[key(part)] == had[key(part)] {
				return false
			}
			if kept[key(part)]++; round > 0 {
				note(Changed, part)
			}
			return true
		})
		before = slices.DeleteFunc(before, func(part document.Part) bool {
			kept[key(part)]--
			return kept[key(part)] >= 0
		})
	}
	for _, part := range before {
		note(Removed, part)
	}
	for _, part := range after {
		note(Added, part)
	}
}

// whatItIs is equal for parts that are the same.
func whatItIs(p document.Part) document.Part {
	return document.Part{Kind: p.Kind, Sheet: p.Sheet, Identity: cmp.Or(p.Identity, p.Name), Detail: p.Detail}
}

// whatItStandsFor is equal for a part and its changed self: a note or a link in one cell, or a chart of one title.
func whatItStandsFor(p document.Part) document.Part {
	if p.Detail = ""; p.Cell != "" {
		p.Name = ""
	}
	return p
}
