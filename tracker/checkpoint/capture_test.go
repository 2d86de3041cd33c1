package checkpoint

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestASameSizeEditWithinOneTickIsSeen(t *testing.T) {
	r := started(t, "a", "000")
	info, err := os.Stat(r.abs("a"))
	r.must(err)
	for i := range 20 {
		r.write("a", fmt.Sprint(100+i))
		r.must(os.Chtimes(r.abs("a"), zeroTime, info.ModTime()))
		r.equal(told(r.capture(Job).Changes), "~a")
	}
}

func TestOnlySettledStampsAreTrusted(t *testing.T) {
	r, now := started(t), time.Now().Truncate(time.Second).Add(time.Millisecond)
	s := scanner{began: now}
	for date, want := range map[time.Time]bool{
		now.Add(-10 * time.Millisecond):                 true,
		now.Add(-time.Second):                           false,
		now.Add(-2 * time.Second).Truncate(time.Second): true,
		now.Add(time.Hour):                              false,
	} {
		r.equal(s.fresh(node{stamp: stamp{date.UnixNano(), 1}}).stamp == stamp{}, want)
	}
}

func TestCapturingNamedPaths(t *testing.T) {
	r := newRig(t, Limits{FileSize: 5})
	r.write("a", "1", "b", "1")
	r.capture(Outside, "a")
	r.write("a", "2", "b", "2", "new/deep/c", "too large")
	r.equal(told(r.capture(Job, r.abs("a"), "new/deep/c", "absent/x").Changes), "~a +new +new/deep +new/deep/c")
	r.equal(r.job.folder.Coverage().Gaps, []Gap{{"new/deep/c", GapTooLarge}})
	r.equal(told(r.capture(Outside).Changes), "~b")
	_, err := r.job.Capture(background, nil, "../elsewhere")
	r.wantError(err, ErrOutside)
}

func TestBeforeStatesSurviveAnotherJobAndARestart(t *testing.T) {
	r := started(t, "a", "first")
	r.write("a", "second")
	r.next("other")
	r.restart()
	text, err := r.saved(r.capture(Outside).Changes[0].Before)
	r.must(err)
	r.equal(text, "first")
}

func TestRebuiltFoldersNeedASureSign(t *testing.T) {
	r := started(t, "node_modules/x", "x", "env/pyvenv.cfg", "", "env/bin/python", "", "target/CACHEDIR.TAG", cacheSignature,
		"build/a", "a", "cache/CACHEDIR.TAG", "no signature", "mixed/pyvenv.cfg", "", "mixed/thesis", "t", "photos/p", "p")
	want := []Gap{{"env", GapRebuilt}, {"node_modules", GapRebuilt}, {"target", GapRebuilt}}
	r.equal(r.job.folder.Coverage().Gaps, want)
	r.write("photos/CACHEDIR.TAG", cacheSignature, "CACHEDIR.TAG", cacheSignature, "node_modules/y", "y")
	r.equal(told(r.capture(Job).Changes), "+CACHEDIR.TAG +photos/CACHEDIR.TAG")
	r.restart()
	r.remove("photos/p", "target/CACHEDIR.TAG")
	r.write("target/out", "o")
	r.equal(told(r.capture(Job).Changes), "-photos/p")
	r.equal(r.job.folder.Coverage().Gaps, want[:2])
}

func TestRefusalsComeBeforeAnyCopying(t *testing.T) {
	for name, c := range map[string]struct {
		limits Limits
		want   Refusal
	}{
		"files": {Limits{Files: 2}, TooManyFiles}, "size": {Limits{FolderSize: 8}, TooBig},
		"cap": {Limits{DiskCap: 8}, CapReached}, "disk": {Limits{KeepFree: 1 << 60}, NoSpace},
		"home": {want: HomeFolder}, "data": {want: HoldsOwnData},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, c.limits)
			r.write("a", "123", "b", "456", "c", "789")
			switch c.want {
			case HomeFolder:
				t.Setenv("HOME", r.dir)
				t.Setenv("USERPROFILE", r.dir)
			case HoldsOwnData:
				r.data = filepath.Join(r.dir, "share", "data")
				r.restart()
			default:
			}
			_, err := r.job.folder.Save(background, nil)
			r.wantRefusal(err, c.want)
			_, err = r.job.Capture(background, nil)
			r.wantRefusal(err, c.want)
			r.equal(r.usage(), 0)
		})
	}
}

func TestWhatNoLongerFitsIsAGap(t *testing.T) {
	r := started(t, "photo", noise(1, blockSize+1), "note", "1")
	r.store.freeSpace = func(string) (int64, error) { return 0, nil }
	r.move("photo", "moved")
	r.write("note", "person")
	r.equal(told(r.capture(Outside).Changes), "photo>moved ~note")
	r.equal(r.job.folder.Coverage().Gaps, []Gap{{"note", GapNoSpace}})
	r.store.freeSpace = freeSpace
	r.equal(r.capture(Outside).Number, 0)
	r.equal(r.job.folder.Coverage().Gaps, "[]")
}

func TestACancelledSaveKeepsItsWork(t *testing.T) {
	r := newRig(t, Limits{})
	for i := range 40 {
		r.write(fmt.Sprint(i), noise(byte(i), 1000))
	}
	ctx, cancel := context.WithCancel(background)
	defer cancel()
	_, err := r.job.folder.Save(ctx, func(p Progress) {
		if p.Files == p.TotalFiles {
			cancel()
		}
	})
	r.wantError(err, context.Canceled)
	r.equal(r.usage() > 40_000, true)
	r.restart()
	coverage, err := r.job.folder.Save(background, nil)
	r.must(err)
	r.equal(coverage, Coverage{Files: 40})
	r.equal(r.usage() < 50_000, true)
}

func TestACancelledCaptureRecordsNothing(t *testing.T) {
	r := started(t, "a", "1")
	r.write("a", "2")
	ctx, cancel := context.WithCancel(background)
	defer cancel()
	_, err := r.job.Capture(ctx, func([]Change) { cancel() })
	r.wantError(err, context.Canceled)
	r.equal(len(r.job.StepsAfter(0)), 0)
	r.equal(told(r.capture(Job).Changes), "~a")
}

func TestContentIsCompressedAndKeptOnce(t *testing.T) {
	photo := noise(1, 2*blockSize)
	r := started(t, "text", strings.Repeat("flour and water\n", 200_000), "a", photo, "b", photo)
	r.equal(r.usage() < 2*blockSize+50_000, true)
}

func TestEightJobsShareAStoreWithAnotherThatSweeps(t *testing.T) {
	first := started(t)
	other, err := Open(first.data, Limits{})
	first.must(err)
	t.Run("jobs", func(t *testing.T) {
		var wg sync.WaitGroup
		for i := range 8 {
			wg.Go(func() {
				t.Run(fmt.Sprint(i), func(t *testing.T) {
					r := newRig(t, Limits{})
					r.store = first.store
					r.write("shared", "the same in all", "own", fmt.Sprint(i))
					r.next(fmt.Sprint("job-", i))
					before := r.picture()
					for round := range 4 {
						r.write("own", noise(byte(i), round+10), "shared", fmt.Sprint(round))
						r.capture(Job)
						r.must(other.sweep(background, true))
					}
					second, err := other.Journal(r.job.job, r.dir)
					r.must(err)
					plan, err := second.Preview(background, since(1))
					r.must(err)
					_, err = second.Apply(background, plan, noConflict)
					r.must(err)
					r.must(second.Close())
					r.looksLike(before)
					r.equal(len(r.job.StepsAfter(0)), 5)
					r.equal(r.capture(Outside).Number, 0)
				})
			})
		}
		wg.Wait()
	})
}
