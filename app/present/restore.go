package present

import (
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Action says what going back does to an item.
func Action(item checkpoint.Item) Fact {
	switch item.Action {
	case checkpoint.PutBack:
		return Fact{words.T("Put back"), show.ToneAdded}
	case checkpoint.Remove:
		return Fact{words.T("Remove"), show.ToneRemoved}
	case checkpoint.MoveBack:
		return Fact{Text: words.T("Move back")}
	}
	return Fact{words.T("Revert"), show.ToneAccent}
}

// Caution says why an item needs a second look, if it does.
func Caution(item checkpoint.Item) string {
	switch item.Why {
	case checkpoint.ChangedOutside:
		return words.T("Also changed outside this job. That version stays unless you choose otherwise.")
	case checkpoint.WouldBeLost:
		return words.T("What is there now has no saved copy, and would be lost.")
	case checkpoint.NotSaved:
		return words.T("No copy of this was saved.")
	case checkpoint.NoLongerKept:
		return words.T("Its saved copy is no longer kept.")
	case checkpoint.HoldsOthers:
		return words.T("This folder stays, since it holds other files.")
	case checkpoint.NoPlace:
		return words.T("Something else is where its folder was.")
	}
	if item.Uncertain {
		return Uncertain()
	}
	return ""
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
