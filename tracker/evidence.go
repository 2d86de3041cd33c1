package tracker

import (
	"cmp"
	"slices"
)

// FindingKind says what is wrong with a file.
type FindingKind string

// The kinds of finding.
const (
	FoundDamaged FindingKind = "damaged"
	FoundEmpty   FindingKind = "empty"
	// FoundError is cells that show an error. Name is that of the first, at Cell, and Count how many there are.
	FoundError FindingKind = "error"
	// FoundGone is a Part of a workbook that has vanished, and FoundFewerRows Count of a sheet's rows.
	FoundGone      FindingKind = "gone"
	FoundFewerRows FindingKind = "fewerRows"
	// FoundDeadLink is a web page's link to the file Name, which is not there.
	FoundDeadLink FindingKind = "deadLink"
)

// Finding is a fact about a file that the person will want to know.
type Finding struct {
	Kind  FindingKind `json:"kind"`
	Part  string      `json:"part"`
	Sheet string      `json:"sheet"`
	Cell  string      `json:"cell"`
	Name  string      `json:"name"`
	Count int         `json:"count"`
	// Inherited is set if an earlier task is known to have caused it.
	Inherited bool `json:"inherited"`
}

// Like reports whether two findings are of the same fault, which may have moved or spread.
func (f Finding) Like(other Finding) bool {
	return f.Kind == other.Kind && f.Part == other.Part && f.Sheet == other.Sheet && f.Name == other.Name
}

// Lost reports whether it is about something that an earlier version had.
func (f Finding) Lost() bool { return f.Kind == FoundGone || f.Kind == FoundFewerRows }

// Examined is what Tickmark found when it read a file that a task wrote. It takes the place of any before it.
type Examined struct {
	Owner Key    `json:"owner"`
	Path  string `json:"path"`
	// Opens is set for a document that could be read. Against is the version that it was compared with.
	Opens    bool      `json:"opens"`
	Against  *Version  `json:"against"`
	Findings []Finding `json:"findings"`
}

func (Examined) Kind() string { return "examined" }

func (t *Tracker) examined(e Examined) {
	list, file := &t.editReceipt(e.Owner).Examined, ownedPath{cmp.Or(e.Owner, NoTask), e.Path}
	at, known := t.examinedAt[file]
	if !known {
		at, t.examinedAt[file] = list.Len(), list.Len()
	}
	list.put(at, e, t.views)
	if t.faulty[e.Path] || len(e.Findings) > 0 {
		t.faulty[e.Path], t.job.faults = true, append(t.job.faults, e)
	}
}

// outdateFindings sets aside what was found in files that have been deleted or moved.
func (t *Tracker) outdateFindings(batch Batch) {
	for _, file := range batch.Files {
		if was := cmp.Or(file.From, file.Path); t.faulty[was] && (file.Kind == FileDeleted || file.Kind == FileMoved) {
			t.job.faults = append(t.job.faults, Examined{Owner: batch.Owner, Path: was})
		}
	}
}

// stands reports whether what some work did at a path has not been undone.
func (j *Job) stands(owner Key, path string) bool {
	receipt := j.Receipt(owner)
	return len(j.Restores) == 0 || receipt.Any() && receipt.standing()[path]
}

// Faults returns what is known to be wrong with the file at a path as it stands, with the examination that says so.
func (j *Job) Faults(path string) Examined {
	for _, e := range slices.Backward(j.faults) {
		if e.Path == path && j.stands(e.Owner, path) {
			return e
		}
	}
	return Examined{}
}

// FileFinding is a finding with the path of its file.
type FileFinding struct {
	Path string
	Finding
}

// Findings returns the faults that some work caused and that still hold, and counts its files in which none was found.
func (j *Job) Findings(key Key) (faults []FileFinding, sound int) {
	for e := range j.Receipt(key).Examined.All() {
		if !j.stands(key, e.Path) {
			continue
		}
		if len(e.Findings) == 0 && e.Opens {
			sound++
		}
		for _, finding := range e.Findings {
			if !finding.Inherited && slices.ContainsFunc(j.Faults(e.Path).Findings, finding.Like) {
				faults = append(faults, FileFinding{e.Path, finding})
			}
		}
	}
	return faults, sound
}

// Faulty returns the latest examination of each file that still has a fault.
func (j *Job) Faulty() (all []Examined) {
	seen := map[string]bool{}
	for _, e := range j.faults {
		if !seen[e.Path] {
			if seen[e.Path], e = true, j.Faults(e.Path); len(e.Findings) > 0 {
				all = append(all, e)
			}
		}
	}
	return all
}
