package backend

import (
	"slices"

	"tickmark/app/job"
	"tickmark/tracker"
)

// stayAwake holds off sleep for as long as any job is at work. One that waits for the person is not.
func (b *Backend) stayAwake(hold func() (end func())) {
	var end func()
	for open := true; open; {
		listing, turned := b.Jobs.Watch()
		open = b.background.Err() == nil
		working := open && slices.ContainsFunc(listing.Live, func(live *job.View) bool {
			return !live.Phase().NeedsPerson() && live.Phase() != tracker.PhaseQueued
		})
		if working && end == nil {
			end = hold()
		} else if !working && end != nil {
			end()
			end = nil
		}
		select {
		case <-turned:
		case <-b.background.Done():
		}
	}
}
