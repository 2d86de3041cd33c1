package checkpoint

import (
	"errors"
	"os"
	"testing"
	"time"
)

// cloningRig skips the test on a disk that cannot clone. scripts/soak runs these on one that can.
func cloningRig(t *testing.T, limits Limits) *rig {
	r := newRig(t, limits)
	if !r.store.canClone([]string{r.dir}) {
		t.Skip("this disk cannot clone")
	}
	return r
}

// ageForCloning lets what has been written be left unhashed, if the disk can clone.
func (r *rig) ageForCloning() {
	if r.store.canClone([]string{r.dir}) {
		r.age()
	}
}

func (r *rig) unhashed() (found []string) {
	r.job.state.walk("", func(path string, n *node) {
		if n.Unsaved == unhashed {
			found = append(found, path)
		}
	})
	return found
}

// album returns a job in a folder of photos, of which a.jpg and twin.jpg are the same.
func album(t *testing.T) *rig {
	r := cloningRig(t, Limits{})
	r.write("a.jpg", noise(1, cloneFrom), "twin.jpg", noise(1, cloneFrom), "b.jpg", noise(2, cloneFrom+1), "c.jpg", noise(3, cloneFrom+2))
	r.ageForCloning()
	r.capture(Outside)
	return r
}

func TestAClonedFileTakesNoRoomUntilItsOriginalGoes(t *testing.T) {
	r := cloningRig(t, Limits{FileSize: blockSize, DiskCap: blockSize})
	const size = 4*blockSize + 7
	r.write("a.jpg", noise(6, size), "b.jpg", noise(7, size), "twin.jpg", noise(7, size))
	original := r.picture()
	r.ageForCloning()
	r.save()
	r.capture(Outside)
	if r.usage() > size/20 {
		t.Errorf("%d bytes are taken", r.usage())
	}
	r.limits.DiskCap = 0
	r.restart()
	r.write("a.jpg", "spoilt")
	r.move("b.jpg", "c.jpg")
	r.equal(told(r.capture(Job).Changes), "~a.jpg b.jpg>c.jpg")
	// The disk takes a moment to let go of the clone that was replaced.
	for giveUp := time.Now().Add(time.Minute); r.usage() < size; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("%d bytes are counted for a last copy of %d", r.usage(), size)
		}
	}
	r.must(r.store.sweep(background, true))
	r.restart()
	r.back(1, noConflict)
	r.looksLike(original)
}

func TestAClonedFileIsOnlyReadOnceOneOfItsSizeChanges(t *testing.T) {
	r := album(t)
	original := r.picture()
	r.equal(r.unhashed(), "[a.jpg b.jpg c.jpg twin.jpg]")
	r.equal(r.job.Folder().Coverage(), Coverage{Files: 4})
	r.write("copy.jpg", r.text("b.jpg"))
	r.remove("twin.jpg")
	r.equal(told(r.capture(Job).Changes), "+copy.jpg -twin.jpg")
	r.equal(r.unhashed(), "[c.jpg]")
	last, err := r.store.LastCopies(background, "job")
	r.equal([]any{last, err}, "[[] <nil>]")

	r.must(r.store.sweep(background, true))
	r.restart()
	r.remove("c.jpg")
	r.capture(Job)
	result, err := r.job.Apply(background, r.preview(1), noConflict)
	r.equal([]any{result.Failed, result.Discarded, err}, "[[] [] <nil>]")
	r.looksLike(original)
}

func TestAClonedFileThatKeepsItsSizeAndDateIsSeenToChange(t *testing.T) {
	for _, savedBetween := range []bool{false, true} {
		r := album(t)
		original, date := r.picture(), r.job.state.find("b.jpg").ModTime
		r.write("b.jpg", noise(9, cloneFrom+1))
		r.must(os.Chtimes(r.abs("b.jpg"), date, date))
		if savedBetween {
			r.ageForCloning()
			r.save()
		}
		r.equal(told(r.capture(Job).Changes), "~b.jpg")
		r.back(1, noConflict)
		r.looksLike(original)
	}
}

func TestAClonedFileComesBackInEachJobThatHasIt(t *testing.T) {
	r := album(t)
	original := r.picture()
	r.next("second")
	r.move("b.jpg", "d.jpg")
	r.equal(told(r.capture(Job).Changes), "b.jpg>d.jpg")
	r.back(1, noConflict)
	r.must(errors.Join(r.job.Close(), r.store.Drop("second")))
	r.open()
	r.remove("b.jpg")
	r.equal(told(r.capture(Job).Changes), "-b.jpg")
	r.back(1, noConflict)
	r.looksLike(original)
}

func TestAClonedFileWhoseCloneIsLostIsNotOffered(t *testing.T) {
	r := album(t)
	c := r.job.folder.catalog
	at, _ := c.find(r.job.state.find("b.jpg").Content)
	r.must(c.remove(at.pack))
	r.remove("b.jpg")
	r.capture(Job)
	r.equal(planned(r.preview(1)), "+b.jpg(unavailable)")
}
