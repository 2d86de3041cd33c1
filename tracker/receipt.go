package tracker

import (
	"cmp"
	"slices"
	"time"
)

// Receipt is what happened during a task.
type Receipt struct {
	Changes
	// Activity points to its calls and Claude's words among the job's Entries. Calls counts the former, even
	// where no entries are kept.
	Activity []int
	Calls    int
	Check    Check
	// Examined holds what Tickmark found in its files.
	Examined List[Examined]
	Declined int
	USD      float64
	// From is the first step that going back to before this work takes back. It is zero until the
	// work has begun.
	From int

	// rank orders receipts by when their work began.
	rank int
	// request is the number of the request in which it began, and section that of the thread where it is shown.
	request, section int
	// failing names the checks that failed when they were last run, and checkedAt is when any last was.
	failing   []string
	checkedAt time.Time
}

// Changed is what one capture of the folder found.
type Changed struct {
	// Step is its number in the job's checkpoints, or zero if there is none.
	Step  int          `json:"step"`
	Owner Key          `json:"owner"`
	Files []FileChange `json:"files"`
	// Since is when the call began that may have made them, in milliseconds since 1970.
	Since int64 `json:"since"`
	// Foreign lists what changed by other hands than the job's.
	Foreign []FileChange `json:"foreign"`
	// Elsewhere lists files outside the folder that a call named, and Program says that one ran.
	Elsewhere []string `json:"elsewhere"`
	Program   bool     `json:"program"`
}

func (Changed) Kind() string { return "changed" }

func (t *Tracker) editReceipt(key Key) *Receipt {
	if t.job.Task(key) != nil {
		t.edit(key)
	}
	return t.job.Receipt(key)
}

func (t *Tracker) begin(receipt *Receipt) {
	if receipt.From == 0 {
		receipt.From, receipt.rank, receipt.request = t.job.Steps+1, len(t.job.Log), len(t.job.Requests)
		receipt.section = t.job.Sections
	}
}

// ownedPath is a path in one receipt or, with no owner, in the whole job.
type ownedPath struct {
	owner Key
	path  string
}

func (t *Tracker) changed(e Changed) {
	if task := t.job.Task(e.Owner); task != nil && task.Undone && len(e.Files) > 0 && slices.Contains(t.job.Active, e.Owner) {
		// It was in progress when it was undone, so no change of status will say that Claude is at it again.
		task = t.edit(e.Owner)
		t.count(task, -1)
		task.retake()
		t.count(task, 1)
	}
	receipt := t.editReceipt(e.Owner)
	owners := [...]Key{cmp.Or(e.Owner, NoTask), 0}
	batch := Batch{Step: e.Step, Owner: owners[0], Request: len(t.job.Requests), Since: t.now, Files: e.Files}
	if e.Since != 0 {
		batch.Since = time.UnixMilli(e.Since)
	}
	for i, changes := range []*Changes{&receipt.Changes, &t.job.All} {
		changes.add(batch)
		changes.RanProgram = changes.RanProgram || e.Program
		for _, path := range e.Elsewhere {
			if listed := (ownedPath{owners[i], path}); !t.elsewhere[listed] {
				t.elsewhere[listed] = true
				changes.Elsewhere = append(changes.Elsewhere, path)
			}
		}
	}
	if len(e.Files) > 0 {
		t.begin(receipt)
		receipt.section = t.job.Sections
		t.outdateFindings(batch)
		// What passed is no longer what is there.
		if receipt.Check == CheckPassed && (t.recorded || e.Since != 0 && e.Since >= receipt.checkedAt.UnixMilli()) {
			receipt.Check = NotChecked
		}
		if task := t.job.Task(e.Owner); task != nil && task.PartlyUndone {
			t.reviewUndone(task, false)
		}
	}
	t.job.Foreign.add(Batch{Step: e.Step, Files: e.Foreign})
	t.job.Steps = max(t.job.Steps, e.Step)
}

// Apart returns which of SeveralTasks and NoTask hold work that deserves a row beside the tasks.
// Once there is a plan, calls outside it that changed nothing only do if a tick may rest on them.
func (j *Job) Apart() []Key {
	return slices.DeleteFunc([]Key{SeveralTasks, NoTask}, func(key Key) bool {
		receipt := j.Receipt(key)
		called := receipt.Calls > 0 && (key == SeveralTasks || len(j.Rows) == 0 || j.tickedIdle || receipt.Check != NotChecked)
		return !called && !receipt.Any() && len(receipt.Elsewhere) == 0
	})
}

// Receipts returns the receipt of every task, then those for work outside any one task.
func (j *Job) Receipts() []*Receipt {
	var all []*Receipt
	for _, key := range slices.Concat(j.Rows, []Key{NoTask, SeveralTasks}) {
		all = append(all, j.Receipt(key))
	}
	return all
}
