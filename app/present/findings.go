package present

import (
	"path"
	"slices"

	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/document"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// KindFinding is the kind of a finding's row. Its index is among the task's findings.
const KindFinding show.Kind = "finding"

// Finding words what was found in a file.
func Finding(f tracker.FileFinding) string {
	name := path.Base(f.Path)
	switch f.Kind {
	case tracker.FoundDamaged:
		return words.T("%s does not open.", name)
	case tracker.FoundEmpty:
		return words.T("%s is empty.", name)
	case tracker.FoundDeadLink:
		return words.T("%[1]s links to %[2]s, which is not there.", name, f.Name)
	case tracker.FoundGone:
		return words.T("%[1]s has lost its %[2]s.", name, partName(document.PartKind(f.Part), f.Name))
	case tracker.FoundFewerRows:
		return words.T("%[1]s has %[2]s fewer than before.", words.List(slices.DeleteFunc([]string{name, f.Sheet}, func(s string) bool { return s == "" })), nounRow.count(f.Count))
	}
	first := words.T("%[1]s, sheet “%[2]s”, cell %[3]s, shows %[4]s", name, f.Sheet, f.Cell, f.Name)
	if f.Count > 1 {
		return Line(first, words.N("So does %d more cell.", "So do %d more cells.", f.Count-1))
	}
	return first
}

// findingFacts returns the few words beside a tick for each kind of fault, and for the files that are sound.
func findingFacts(job *tracker.Job, key tracker.Key) (faults []Fact, sound Fact) {
	findings, opened := job.Findings(key)
	counts := map[tracker.FindingKind]int{}
	for _, f := range findings {
		if counts[f.Kind]++; f.Kind == tracker.FoundError {
			counts[f.Kind] += f.Count - 1
		}
	}
	add := func(kind tracker.FindingKind, text string) {
		if counts[kind] > 0 {
			faults = append(faults, Fact{text, show.ToneAttention})
		}
	}
	if findings != nil {
		add(tracker.FoundDamaged, words.N("%d file does not open", "%d files do not open", counts[tracker.FoundDamaged]))
		add(tracker.FoundError, words.N("%d formula shows an error", "%d formulas show an error", counts[tracker.FoundError]))
		add(tracker.FoundGone, words.N("%d part of a workbook is gone", "%d parts of a workbook are gone", counts[tracker.FoundGone]))
		add(tracker.FoundFewerRows, words.T("Many rows are gone"))
		add(tracker.FoundEmpty, words.N("%d file is empty", "%d files are empty", counts[tracker.FoundEmpty]))
		add(tracker.FoundDeadLink, words.N("%d link leads nowhere", "%d links lead nowhere", counts[tracker.FoundDeadLink]))
	}
	if opened > 0 {
		sound = Fact{words.N("%d file opens", "%d files open", opened), show.ToneAdded}
	}
	return faults, sound
}

func (d Details) addFindings(r *show.Rows) {
	findings, _ := d.Job.Findings(d.Task)
	for i, finding := range findings {
		row := show.FindingRow{Key: KindFinding.At(i), Text: Finding(finding)}
		if d.Do.Views {
			row.Buttons[0] = show.RowAction{Verb: VerbShow, Label: words.T("Show me")}
		}
		if d.Do.Own {
			row.Buttons[1] = show.RowAction{Verb: VerbFix, Label: words.T("Ask Claude to fix it")}
		}
		r.Add(row)
	}
}

// AskToFix returns the message that asks Claude to mend a fault.
func AskToFix(f tracker.FileFinding) message.Message {
	return message.Message{Text: words.T("Please fix this in “%[1]s”: %[2]s", f.Path, Finding(f))}
}
