package tracker

// Phase is what a job is at. Where several hold, it is the first below. Cards, lists and status lines
// all go by it.
type Phase int

// The phases.
const (
	// PhaseInterrupted has ended, and has a restore that is under way or was cut short.
	PhaseInterrupted Phase = iota
	PhaseEnded
	PhaseStopping
	PhaseAsking
	PhasePaused
	// PhaseQueued waits for another job in the folder, and PhaseCopying for the first checkpoint.
	PhaseQueued
	PhaseCopying
	PhaseDownloading
	// PhaseBackground has had Claude's reply, and still runs a command or a subagent.
	PhaseBackground
	PhaseWorking
)

// Phase returns what the job is at.
func (j *Job) Phase() Phase {
	switch {
	case !j.Running() && j.Restoring != nil:
		return PhaseInterrupted
	case !j.Running():
		return PhaseEnded
	case j.Stopping:
		return PhaseStopping
	case len(j.Asks) > 0:
		return PhaseAsking
	case j.Hold == HeldByPause:
		return PhasePaused
	case j.Hold == HeldInQueue:
		return PhaseQueued
	case j.Hold == HeldForCopy:
		return PhaseCopying
	case j.Hold == HeldForPython:
		return PhaseDownloading
	case j.Replied && len(j.Work) > 0:
		return PhaseBackground
	}
	return PhaseWorking
}

// NeedsPerson reports whether a job in this phase waits for the person.
func (p Phase) NeedsPerson() bool { return p == PhaseAsking || p == PhasePaused }
