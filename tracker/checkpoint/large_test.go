package checkpoint

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"testing"

	"github.com/zeebo/blake3"

	"tickmark/tracker/paths"
)

func (r *rig) save() {
	r.t.Helper()
	_, err := r.job.Folder().Save(background, nil)
	r.must(err)
}

func TestTheVersionsOfALargeFileShareWhatDidNotChange(t *testing.T) {
	mail := noise(1, 20*blockSize+5)
	r := started(t, "mail", mail)
	original := r.picture()
	for n := range 3 {
		f, err := os.OpenFile(r.abs("mail"), os.O_WRONLY|os.O_APPEND, 0)
		r.must(err)
		_, err = fmt.Fprint(f, "letter ", n)
		r.must(errors.Join(err, f.Close()))
		r.capture(Job)
	}
	if r.usage() > int64(len(mail)+blockSize) {
		t.Errorf("%d bytes are stored for %d", r.usage(), len(mail))
	}
	r.remove("mail")
	r.capture(Job)
	r.must(r.store.sweep(background, true))
	r.restart()
	r.back(1, noConflict)
	r.looksLike(original)
}

func TestALargeFileThatLacksAPartIsSavedAgain(t *testing.T) {
	r := started(t, "film", noise(2, packTarget+3*blockSize))
	original, c := r.picture(), r.job.folder.catalog
	list, _ := c.find(r.job.state.find("film").Content)
	parts, err := c.parts(list)
	r.must(err)
	first, _ := c.find(parts[0])
	r.must(os.Remove(c.path(first.pack)))
	r.save()
	r.remove("film")
	r.capture(Job)
	r.back(1, noConflict)
	r.looksLike(original)
}

func TestNoListOutlivesItsParts(t *testing.T) {
	r := newRig(t, Limits{})
	c, z := r.job.folder.catalog, compressors.Get().(*compressor)
	photo, list, w := []byte(noise(8, blockSize)), Hash{1}, packWriter{catalog: c}
	r.must(errors.Join(w.add(z, blake3.Sum256(photo), photo), w.addList(list, 2*blockSize, []Hash{{2}, {3}}), w.seal()))
	r.write("photo", string(photo))
	r.capture(Outside)
	r.must(r.store.sweep(background, false))
	r.equal(c.has(list), false)
}

func TestAnEditWaitsOnlyForItsOwnFile(t *testing.T) {
	r := newRig(t, Limits{})
	r.write("film", noise(3, fewBytes+1), "photo", "sea", "notes", "old")
	original := r.picture()
	_, err := r.job.Begin(background)
	r.must(err)
	r.capture(Outside, "notes")
	r.write("notes", "new")
	r.equal(told(r.capture(Job).Changes), "~notes")
	r.equal(r.job.Folder().Coverage().Gaps, []Gap{{"film", GapPending}, {"photo", GapPending}})
	r.restart()
	r.back(1, noConflict)
	r.looksLike(original)
	if r.usage() > blockSize {
		t.Errorf("%d bytes were copied", r.usage())
	}

	r.save()
	r.equal(r.capture(Outside).Number, 0)
	r.equal(r.job.Folder().Coverage().Gaps, "[]")
	r.restart()
	r.remove("film", "photo")
	r.back(r.capture(Job).Number, noConflict)
	r.looksLike(original)
}

func TestASaveGivesWayToACapture(t *testing.T) {
	r := newRig(t, Limits{})
	r.write("film", noise(4, fewBytes+1))
	begun, saves := make(chan error), 0
	coverage, err := r.job.Folder().Save(background, func(p Progress) {
		if p.Bytes > 0 || p.TotalBytes == 0 {
			return
		}
		if saves++; saves == 1 {
			go func() { _, err := r.job.Begin(background); begun <- err }()
			for r.job.folder.wanted.Load() == 0 {
				runtime.Gosched()
			}
		}
	})
	r.must(errors.Join(err, <-begun))
	r.equal(r.job.state.find("film").Unsaved, GapPending)
	r.equal(coverage, Coverage{Files: 1})
}

func TestAFolderThatWasOnlyPickedIsFreed(t *testing.T) {
	for name, c := range map[string]struct{ job, chosen, freed bool }{"only picked": {freed: true}, "still chosen": {chosen: true}, "worked in": {job: true}} {
		r := newRig(t, Limits{})
		r.write("photo", noise(5, blockSize))
		r.job.Folder().Pick()
		if r.save(); c.job {
			r.capture(Outside)
		}
		r.must(r.job.Close())
		var spare paths.Folders
		if c.chosen {
			spare.Folder = r.dir
		}
		r.must(r.store.DropPicked(background, spare))
		if freed := r.usage() < blockSize; freed != c.freed {
			t.Errorf("%s: %d bytes are stored", name, r.usage())
		}
	}
}
