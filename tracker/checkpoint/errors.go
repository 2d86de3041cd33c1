package checkpoint

import (
	"errors"

	"tickmark/tracker/paths"
)

// Errors that callers tell apart with errors.Is.
var (
	ErrNewerFormat = errors.New("the checkpoints were saved by a newer version")
	ErrDamaged     = errors.New("the saved data is damaged")
	ErrDropped     = errors.New("the saved data is no longer kept")
	ErrNotSaved    = errors.New("the content was never saved")
	ErrOutside     = errors.New("the path is outside the folder")
	ErrChanged     = errors.New("it has changed since the preview")
	ErrInTheWay    = errors.New("something else is in the way")
	ErrInterrupted = errors.New("an earlier restore must be finished or reverted first")
)

// Refusal says why a whole folder cannot be saved.
type Refusal uint8

// The reasons for a refusal.
const (
	HomeFolder   Refusal = iota + 1 // It is the home folder, or holds it.
	HoldsOwnData                    // It holds the store, or lies inside it.
	TooManyFiles                    // It is above Limits.Files.
	TooBig                          // It is above Limits.FolderSize.
	NoSpace                         // The disk has no room for it.
	CapReached                      // It would take the store above Limits.DiskCap.
	FolderGone                      // There is no folder at the path.
)

// RefusedError reports a folder that cannot be saved.
type RefusedError struct{ Reason Refusal }

func (e *RefusedError) Error() string {
	return "the folder cannot be saved: " + map[Refusal]string{
		HomeFolder:   "it is the home folder, or holds it",
		HoldsOwnData: "the checkpoints are kept in it",
		TooManyFiles: "it holds too many files",
		TooBig:       "it is too big",
		NoSpace:      "the disk is full",
		CapReached:   "the space set aside for checkpoints is used up",
		FolderGone:   "it is no longer there",
	}[e.Reason]
}

// refuseIfFull gives a full disk the same error wherever it is met.
func refuseIfFull(err error) error {
	if paths.DiskFull(err) {
		return &RefusedError{Reason: NoSpace}
	}
	return err
}
