package present

import (
	"cmp"
	"strings"

	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/undo"
	"tickmark/widgets/words"
)

// Action says what going back does to an item.
func Action(item checkpoint.Item) string {
	switch item.Action {
	case checkpoint.PutBack:
		return words.T("Put back")
	case checkpoint.Remove:
		return words.T("Remove")
	case checkpoint.MoveBack:
		return words.T("Move back")
	}
	return words.T("Revert")
}

// Reason says why some items stay, if anything stands in their way.
func Reason(why checkpoint.Obstacle) string {
	switch why {
	case checkpoint.ChangedLater:
		return words.T("Changed again by later work, which is kept.")
	case checkpoint.BroughtBack:
		return words.T("Brought back by you.")
	case checkpoint.MovedOutside:
		return words.T("Moved afterwards, outside this job.")
	case checkpoint.ChangedOutside:
		return words.T("Also changed outside this job.")
	case checkpoint.AfterCrash:
		return words.T("This may have been you, after Tickmark had closed.")
	case checkpoint.MovedIn:
		return words.T("Moved here from outside the folder, so there may be no other copy.")
	case checkpoint.Locked:
		return words.T("Marked as open in another app.")
	case checkpoint.WouldBeLost:
		return words.T("What is there now has no saved copy, and would be lost.")
	case checkpoint.NotSaved:
		return words.T("No copy of this was saved.")
	case checkpoint.NoLongerKept:
		return words.T("Its saved copy is no longer kept.")
	case checkpoint.InUse:
		return words.T("Open in another program. Close that, then undo again.")
	case checkpoint.HoldsOthers:
		return words.T("This folder stays, since it holds other files.")
	case checkpoint.NoPlace:
		return words.T("Something else is where its folder was.")
	}
	return ""
}

// PlanNotes says what a plan leaves standing that the person should know of.
func PlanNotes(job *tracker.Job, target tracker.Target, plan undo.Plan) (notes []string) {
	var tasks, written []string
	for _, key := range plan.Outdated {
		tasks, written = append(tasks, quoted(Owner(job, key))), append(written, job.Task(key).Written()...)
	}
	if tasks != nil {
		notes = append(notes, words.N("The later task %[2]s stays, and may be out of date: %[3]s.",
			"The later tasks %[2]s stay, and may be out of date: %[3]s.", len(tasks), Some(tasks, 0), Some(written, 0)))
	}
	if target.Reach == tracker.SomeFiles || target.Reach == tracker.Reversal {
		return notes
	}
	if count := broughtBack(job, plan); count > 0 {
		notes = append(notes, words.N("The file that you brought back stays.", "The %d files that you brought back stay.", count))
	}
	return append(notes, Untracked(job.Beyond(target))...)
}

// broughtBack counts the files that the person has brought back and that a plan does not touch.
func broughtBack(job *tracker.Job, plan undo.Plan) int {
	theirs := map[string]bool{}
	for _, restore := range job.Restores {
		for _, file := range restore.Files {
			if delete(theirs, cmp.Or(file.From, file.Path)); restore.Claims() && file.After != nil && !file.Dir() {
				theirs[file.Path] = true
			}
		}
	}
	for _, item := range plan.Items {
		delete(theirs, cmp.Or(item.From, item.Path))
	}
	for _, batch := range job.All.Batches {
		if len(theirs) > 0 && batch.Step > job.Restores[0].Step && batch.Owner != 0 {
			for _, file := range batch.Files {
				delete(theirs, cmp.Or(file.From, file.Path))
			}
		}
	}
	return len(theirs)
}

func quoted(text string) string { return words.T("“%s”", text) }

func requestName(job *tracker.Job, number int) string {
	if text := job.Requests[number-1].Text; strings.TrimSpace(text) != "" {
		return message.Message{Text: text}.Title()
	}
	return words.T("Request %d", number)
}

// Restored says what the person did with a restore.
func Restored(job *tracker.Job, restore tracker.Restore) string {
	var did string
	switch intent, reach := restore.Intent, restore.Aim(); {
	case reach == tracker.Reversal:
		did = words.T("You reversed the undo")
	case reach == tracker.WholeJob:
		did = words.T("You undid the whole job")
	case reach == tracker.OneTask && intent.Task != 0:
		did = words.T("You undid “%s”", Owner(job, intent.Task))
	case reach == tracker.BeforeTask && intent.Task != 0:
		did = words.T("You went back to before “%s”", Owner(job, intent.Task))
	case reach == tracker.OneRequest && intent.Request != 0:
		did = words.T("You undid “%s”", requestName(job, intent.Request))
	case reach == tracker.BeforeRequest && intent.Request != 0:
		did = words.T("You went back to before “%s”", requestName(job, intent.Request))
	case reach == tracker.SomeFiles:
		return restoredFiles(restore.Files)
	default:
		did = words.T("You went back to an earlier state")
	}
	if restore.ShortOf != "" || restore.Intent.Kept > 0 {
		return words.T("%s, in part", did)
	}
	return did
}

func restoredFiles(files []tracker.FileChange) string {
	var back, removed int
	var firstBack, firstRemoved string
	for _, file := range files {
		if !file.Dir() && file.After != nil {
			back, firstBack = back+1, cmp.Or(firstBack, file.Path)
		} else if !file.Dir() {
			removed, firstRemoved = removed+1, cmp.Or(firstRemoved, file.Path)
		}
	}
	switch {
	case back > 0:
		return words.N("You brought back %[2]s", "You brought back %[1]d files", back, firstBack)
	case removed > 0:
		return words.N("You removed %[2]s", "You removed %[1]d files", removed, firstRemoved)
	}
	return words.T("You went back to an earlier state")
}

// Discarded says where the files are that a restore removed or replaced.
func Discarded(d tracker.Discarded) string {
	switch {
	case d.Files == 0:
		return ""
	case d.InBin:
		return words.N("The file that this removed or replaced is in the Bin, in “%[2]s”.",
			"The %[1]d files that this removed or replaced are in the Bin, in “%[2]s”.", d.Files, d.Folder)
	case d.Folder != "":
		return words.T("The Bin could not take what this removed or replaced. It is in %s", d.Folder)
	}
	return words.T("There was no room in the Bin for what this removed or replaced. It is among this job's saved copies: reverse the undo to get it back.")
}

// Uncertain flags a change that may have been the person's own.
func Uncertain() string { return words.T("Changed while a program ran, so it may have been you.") }

// Protection says what going back does not cover, if anything.
func Protection(p tracker.Protection) string {
	switch p.Trouble {
	case "":
		if p.Gaps > 0 {
			return words.T("No copy could be saved of %s, so Claude asks before it could change that.", Some(p.NotSaved, p.Gaps))
		}
		return ""
	case tracker.TroubleHome:
		return words.T("This holds your whole home folder, which is too much to save. Claude asks before every change, and none can be undone.")
	case tracker.TroubleOwnData:
		return words.T("This folder holds Tickmark's own data and cannot be saved. Claude asks before every change, and none can be undone.")
	case tracker.TroubleTooLarge:
		return words.T("This folder is too large to save. Claude asks before every change, and none can be undone.")
	case tracker.TroubleNoSpace:
		return words.T("The disk has no room for a copy. Claude asks before every change, and none can be undone.")
	case tracker.TroubleCap:
		return words.T("The room for saved copies is used up; free some in Settings. Until then Claude asks before every change, and none can be undone.")
	case tracker.TroubleGone:
		return words.T("The folder is not there any more.")
	}
	return words.T("A copy could not be saved. Claude asks before every change, and none can be undone.")
}
