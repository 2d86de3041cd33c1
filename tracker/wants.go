package tracker

import "tickmark/agent"

// Wants is what a job that has ended still wants of the person. Going on, going back or dismissing it ends that.
type Wants struct {
	What Want
	// Resets is when a usage limit is lifted, in milliseconds since 1970, if that is known. With CarriesOn set,
	// the job is to go on then.
	Resets    int64
	CarriesOn bool
}

// Want is why a job stays with those that need the person. The values are stored.
type Want string

// The wants.
const (
	WantsNothing Want = ""
	WantsUsage   Want = "usage"
	WantsAnswer  Want = "answer"
)

// CarryOnSet has a job go on once its usage limit is lifted, or takes that back.
type CarryOnSet struct {
	On bool `json:"on"`
}

// Dismissed says that the person will leave a job as it is.
type Dismissed struct{}

func (CarryOnSet) Kind() string { return "carryOnSet" }
func (Dismissed) Kind() string  { return "dismissed" }

// wantsAfter returns what a job wants that has just ended.
func wantsAfter(job *Job) Wants {
	switch usage := job.Usage; {
	case job.Ending.Cause == ByNoAnswer:
		return Wants{What: WantsAnswer}
	case job.Ending.Fault != agent.FaultUsageLimit:
		return Wants{}
	case usage.Reached && !usage.Resets.IsZero():
		return Wants{What: WantsUsage, Resets: usage.Resets.UnixMilli()}
	}
	return Wants{What: WantsUsage}
}
