package tracker

// Protection says whether the folder is being saved. As an event, it replaces the earlier one.
type Protection struct {
	// Trouble is why no checkpoint can be made. It is empty when one can.
	Trouble Trouble `json:"trouble"`
	// NotSaved names the first few files that a checkpoint leaves out, and Gaps counts them all.
	NotSaved []string `json:"notSaved"`
	Gaps     int      `json:"gaps"`
}

// Freed says that the job's checkpoints so far have been deleted to make room.
type Freed struct{}

// Trouble is why a folder could not be saved.
type Trouble string

// The troubles.
const (
	TroubleHome     Trouble = "home"
	TroubleOwnData  Trouble = "ownData"
	TroubleTooLarge Trouble = "tooLarge"
	TroubleNoSpace  Trouble = "noSpace"
	TroubleCap      Trouble = "cap"
	TroubleGone     Trouble = "gone"
	TroubleOther    Trouble = "other"
)

func (Freed) Kind() string { return "freed" }

func (Protection) Kind() string { return "protection" }
