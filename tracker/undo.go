package tracker

import (
	"slices"

	"tickmark/agent"
)

func (t *Tracker) wentBack(e WentBack) {
	restore := Restore{WentBack: e, At: t.now, Logged: len(t.job.Log)}
	if intent := t.job.Restoring; intent != nil {
		restore.Intent = *intent
	}
	t.job.Restoring, t.job.Steps = nil, max(t.job.Steps, e.Step)
	if restore.Reverses() {
		last, _ := t.job.Reversible()
		restore.Intent.Taken, restore.Intent.Outdated = last.Intent.Taken, last.Intent.Outdated
	} else if restore.Intent.Taken == nil {
		restore.Intent.Taken = t.job.All.leadingTo(e.Files)
	}
	if restore.Intent.Taken = restore.achieved(); !restore.Reverses() {
		restore.Intent.Taken = t.job.All.changingFate(restore.Intent.Taken)
	}
	if len(e.Files)+len(e.Tasks)+len(restore.Intent.Taken) == 0 && e.Reach != WholeJob && e.Reach != Reversal {
		return
	}
	if e.Reach == Reversal {
		t.markReversed()
	}
	t.applyFates(restore)
	t.addEntry(Entry{Kind: Restored, State: Succeeded, Number: int32(len(t.job.Restores))})
	t.job.Restores = append(t.job.Restores, restore)
	t.job.Untold++
	t.job.All.add(Batch{Step: e.Step, Files: e.Files})

	before := t.job.Outcome
	switch {
	case t.job.Running():
	case e.Reach == WholeJob, e.Reach == Reversal && t.beforeRestore == Undone, e.Reach != BeforeTask && e.Reach != Reversal && t.job.nothingStands():
		t.job.Outcome = Undone
	case e.Reach == Reversal || before != Undone:
		t.job.Outcome = t.outcome()
	}
	if e.ShortOf != Reversal {
		t.beforeRestore = before
	}
}

func (j *Job) nothingStands() bool {
	return j.Counts.Undone == j.Counts.Total && j.All.Any() && j.All.Net().Standing() == 0
}

// PartlyUndone reports whether the person has taken back some of a job's work, and left the rest.
func (j *Job) PartlyUndone() bool {
	return len(j.Restores) > 0 && j.Outcome != Undone &&
		j.Counts.Undone+j.Counts.PartlyUndone+j.loose.Net().Undone+j.shared.Net().Undone > 0
}

// markReversed marks each try of the restore that has just been reversed.
func (t *Tracker) markReversed() {
	first, _ := t.job.reversible()
	t.job.Restores = slices.Clone(t.job.Restores)
	for i := max(first, 0); i < len(t.job.Restores); i++ {
		t.job.Restores[i].Reversed = true
	}
}

// applyFates marks the changes that a restore has taken back, or that stand again, and their tasks.
func (t *Tracker) applyFates(restore Restore) {
	fates, reverses := restore.fates(), restore.Reverses()
	aimed := map[Key]bool{}
	for _, key := range restore.Tasks {
		aimed[key] = true
	}
	affected := slices.Clone(restore.Tasks)
	for _, batch := range t.job.All.Batches {
		if fates[batch.Step] != nil && batch.Owner != 0 {
			affected = append(affected, batch.Owner)
		}
	}
	slices.Sort(affected)
	t.job.All.setFates(fates)
	for _, key := range slices.Compact(affected) {
		receipt, task := t.editReceipt(key), t.job.Task(key)
		if reverses && task != nil && task.firstTry != nil && !task.Any() {
			first := task.firstTry
			task.replaceBatches(first.Changes)
			task.Check, task.failing, task.From, task.rank, task.firstTry = first.Check, first.failing, first.From, first.rank, nil
		}
		if held := receipt.setFates(fates); task != nil && (held || aimed[key]) {
			t.reviewUndone(task, aimed[key] && !reverses || !aimed[key] && task.Undone)
		}
	}
	for _, key := range restore.Intent.Outdated {
		if t.job.Task(key) != nil && (restore.Reach == Reversal || !reverses && len(restore.Files) > 0) {
			t.edit(key).Outdated = !reverses
		}
	}
}

// reviewUndone works out how much of a task still stands. One that changed nothing is only undone if it was aimed at.
func (t *Tracker) reviewUndone(task *Task, aimed bool) {
	net := task.Net()
	undone := net.Standing() == 0 && (aimed || net.Undone > 0)
	t.count(task, -1)
	if undone {
		t.plan.undone = append(t.plan.undone, task.Key)
	} else if task.Shelved && task.Status == agent.InProgress && task.Plan == t.job.Plan {
		t.job.Active = append(t.job.Active, task.Key)
	}
	task.Undone, task.PartlyUndone, task.Shelved = undone, !undone && net.Undone > 0, undone && task.Shelved
	t.count(task, 1)
}

// retake gives an undone task back to Claude. Its receipt starts afresh, but for what could not be undone.
func (t *Task) retake() {
	if t.Undone {
		t.Undone, t.Shelved, t.firstTry = false, false, new(t.Receipt)
		t.replaceBatches(Changes{})
		t.Check, t.failing, t.From = NotChecked, nil, 0
	}
}

// shelveUndone keeps the tasks that the person took back from counting against the new ones.
func (t *Tracker) shelveUndone() {
	for _, key := range t.plan.undone {
		if t.job.Task(key).Undone {
			task := t.edit(key)
			t.count(task, -1)
			task.Shelved = true
			task.Clock.run(false, t.now)
			t.deactivate(key)
		}
	}
	t.plan.undone = nil
}
