package checkpoint

import (
	"fmt"
	"testing"
)

func (r *rig) usage() int64 {
	used, err := r.store.Usage()
	r.must(err)
	return used
}

func (r *rig) lastCopies(job string) []string {
	paths, err := r.store.LastCopies(background, job)
	r.must(err)
	return paths
}

func (r *rig) trim(target int64, keep func(string) bool) Trimmed {
	trimmed, err := r.store.Trim(background, target, keep)
	r.must(err)
	return trimmed
}

func TestLastCopies(t *testing.T) {
	r := started(t, "deleted", "1", "overwritten", "2", "moved", "3", "copy", "4", "twin", "4", "theirs", "5")
	r.write("draft", "first")
	r.capture(Made)
	r.remove("deleted", "copy")
	r.write("overwritten", "job", "output", "first output")
	r.move("moved", "there")
	r.capture(Job)
	r.remove("theirs")
	r.capture(Outside)
	r.write("draft", "second")
	r.capture(Made)
	r.equal(r.lastCopies("job"), "[deleted overwritten]")
	r.remove("twin")
	r.equal(r.lastCopies("job"), "[copy deleted overwritten]")
	result, err := r.job.Apply(background, r.preview(1), noConflict)
	r.must(err)
	r.equal(told(result.Discarded), "-output ~overwritten")
	r.equal(r.lastCopies("job"), "[output overwritten]")
}

func TestTrimGivesUpTheLeastPreciousFirst(t *testing.T) {
	r := started(t, "unchanged", noise(1, 300_000), "photo", noise(2, 100_000))
	r.remove("photo")
	r.capture(Job)
	for i, job := range []string{"made", "spared"} {
		r.next(job)
		r.write(job, noise(byte(3+i), 100_000))
		r.capture(Job)
	}
	r.equal(r.trim(1e6, nil), Trimmed{})
	r.must(r.job.Close())

	r.equal(r.trim(400_000, nil), Trimmed{})
	r.equal(r.usage() <= 400_000, true)
	r.equal(r.trim(0, func(job string) bool { return job == "spared" }), Trimmed{[]string{"made"}, []string{"job"}})
	r.equal(r.usage() < 210_000, true)

	// The held job can go back, and saves the folder afresh for its later work.
	r.next("job")
	r.remove("unchanged")
	r.capture(Job)
	r.back(1, noConflict)
	r.equal(r.text("photo")+r.text("unchanged") == noise(2, 100_000)+noise(1, 300_000), true)

	r.next("made")
	_, err := r.job.Preview(background, since(1))
	r.wantError(err, ErrDropped)
	r.write("later", "x")
	r.equal(r.capture(Job).Number, 2)
	r.equal(planned(r.preview(2)), "-later")
}

func TestTrimSparesAnOpenJob(t *testing.T) {
	r := started(t, "a", "1")
	r.equal(r.trim(0, nil), Trimmed{})
	r.remove("a")
	r.capture(Job)
	r.back(1, noConflict)
	r.equal(r.text("a"), "1")
}

func TestDropFreesEverything(t *testing.T) {
	r := started(t, "a", noise(1, 50_000), "b", noise(2, 50_000))
	r.remove("a")
	step := r.capture(Job)
	r.must(r.job.Close())
	r.must(r.store.Drop("job"))
	r.must(r.store.Drop("unknown"))
	r.equal(r.usage() < 100, true)
	_, err := r.saved(step.Changes[0].Before)
	r.wantError(err, ErrDropped)
	r.equal(r.picture().paths(), "[b]")
	r.equal(r.store.Drop("../job") != nil, true)
}

func TestSmallPacksAreMerged(t *testing.T) {
	r := started(t, "a", "first")
	for i := range manySmall + 1 {
		r.write("a", fmt.Sprint(i))
		r.capture(Job, "a")
	}
	r.trim(1e9, nil)
	r.equal(len(r.store.objects().list()), 1)
	r.back(5, noConflict)
	r.equal(r.text("a"), "3")
}
