package phrase

import (
	"tickmark/tracker/checkpoint"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// Action says what going back does to an item.
func Action(item checkpoint.Item) Fact {
	switch item.Action {
	case checkpoint.PutBack:
		return Fact{words.T("Put back"), look.ToneAdded}
	case checkpoint.Remove:
		return Fact{words.T("Remove"), look.ToneRemoved}
	case checkpoint.MoveBack:
		return Fact{Text: words.T("Move back")}
	}
	return Fact{words.T("Revert"), look.ToneAccent}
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
