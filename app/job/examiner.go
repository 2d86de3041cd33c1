package job

import (
	"context"
	"slices"
	"sync"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/evidence"
)

// examiner has a request's files examined beside the work: those of each task once it is ticked, and the rest at the end.
type examiner struct {
	job *Job
	// Its context ends with the request, or as soon as that is being stopped.
	ctx  context.Context
	stop context.CancelFunc
	// due has room for one, so that many changes make one round.
	due chan struct{}

	// mu lets one round run at a time. It guards the count of batches seen, and the tasks among their owners
	// that have yet to be examined.
	mu      sync.Mutex
	seen    int
	waiting []tracker.Key
}

func newExaminer(job *Job, batches int) *examiner {
	x := &examiner{job: job, due: make(chan struct{}, 1), seen: batches}
	x.ctx, x.stop = context.WithCancel(context.Background())
	go func() {
		for {
			select {
			case <-x.due:
				x.round(false)
			case <-x.ctx.Done():
				return
			}
		}
	}()
	return x
}

// wake says that there is a new view.
func (x *examiner) wake() {
	select {
	case x.due <- struct{}{}:
	default:
	}
}

// round examines what is ready, or with last set all that is left. It waits until that is stored.
func (x *examiner) round(last bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	job := x.job.View().Job
	for ; x.seen < len(job.All.Batches); x.seen++ {
		if owner := job.All.Batches[x.seen].Owner; owner != 0 && !slices.Contains(x.waiting, owner) {
			x.waiting = append(x.waiting, owner)
		}
	}
	looked := false
	x.waiting = slices.DeleteFunc(x.waiting, func(key tracker.Key) bool {
		if task := job.Task(key); !last && (task == nil || task.Status != agent.Completed) || x.ctx.Err() != nil {
			return false
		}
		looked = true
		x.record(x.job.config.Documents.Examine(x.ctx, x.job.View().Job, key))
		return true
	})
	if looked {
		x.record(evidence.Links(x.job.View().Job))
	}
}

func (x *examiner) record(all []tracker.Examined) {
	var events []agent.Event
	for _, examined := range all {
		events = append(events, examined)
	}
	if x.ctx.Err() == nil {
		_ = log{x.job}.Record(events...) // A job that cannot store its events stops, and says so.
	}
}
