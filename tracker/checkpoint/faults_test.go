package checkpoint

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func (r *rig) stored(pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(r.data, pattern))
	r.must(err)
	return paths
}

func (r *rig) spoil(path string, edit func([]byte) []byte) {
	data, err := os.ReadFile(path)
	r.must(err)
	r.must(os.WriteFile(path, edit(data), 0o600))
}

func flip(at int) func([]byte) []byte {
	return func(data []byte) []byte {
		data[(at+len(data))%len(data)] ^= 0x40
		return data
	}
}

func TestAStoreOfFormat1IsMarkedAsThePresentOne(t *testing.T) {
	r := started(t, "format", "tickmark checkpoints 1\n")
	_, err := Open(r.dir, Limits{})
	r.must(err)
	r.equal(r.text("format"), "tickmark checkpoints 2\n")
}

func TestANewerStoreIsRefusedUntouched(t *testing.T) {
	r := started(t, "format", "tickmark checkpoints 3\nand more")
	before := r.picture()
	_, err := Open(r.dir, Limits{})
	r.wantError(err, ErrNewerFormat)
	r.looksLike(before)
	r.write("format", "")
	_, err = Open(r.dir, Limits{})
	r.wantError(err, ErrDamaged)
}

func TestATornJournalLosesOnlyItsLastRecord(t *testing.T) {
	for name, tear := range map[string]func([]byte) []byte{
		"cut":    func(data []byte) []byte { return data[:len(data)-9] },
		"zeroed": func(data []byte) []byte { return append(data[:len(data)-40], make([]byte, 40)...) },
	} {
		t.Run(name, func(t *testing.T) {
			r := started(t, "a", "1", "b", "1")
			r.write("a", "2")
			r.capture(Job)
			r.write("b", "2")
			r.capture(Job)
			r.spoil(r.stored("jobs/*.journal")[0], tear)
			r.restart()
			r.equal(len(r.job.StepsAfter(0)), 1)
			r.equal(told(r.capture(Job).Changes), "~b")
			r.restart()
			r.back(1, noConflict)
			r.equal(r.text("a")+r.text("b"), "11")
		})
	}
}

func TestADamagedJournalIsRefusedAndItsContentKept(t *testing.T) {
	for _, at := range []int{2, journalHeader + 1, journalHeader + 30, -3} {
		r := started(t, "a", "precious")
		r.remove("a")
		step := r.capture(Job)
		r.must(r.job.Close())
		r.spoil(r.stored("jobs/*.journal")[0], flip(at))
		_, err := r.store.Journal("job", r.dir)
		r.wantError(err, ErrDamaged)
		r.equal(r.trim(0, nil), Trimmed{Held: []string{"job"}})
		text, err := r.saved(step.Changes[0].Before)
		r.must(err)
		r.equal(text, "precious")
		r.must(r.store.Drop("job"))
	}
}

func TestDamagedContentIsNeverWrittenBack(t *testing.T) {
	r := started(t, "a", "precious", "b", "sound")
	r.write("a", "job", "b", "job")
	r.capture(Job)
	r.spoil(r.stored("packs/*")[0], flip(len(packMagic)+blockHeader+1))
	result, err := r.job.Apply(background, r.preview(1), noConflict)
	r.must(err)
	r.equal(result.Failed, []Failure{{"a", ErrDamaged}})
	r.equal(r.picture().paths(), "[a b]")
	r.equal(r.text("a")+r.text("b"), "jobsound")
	r.equal(planned(r.preview(1)), "~a(unavailable)")
}

func TestADamagedIndexOrPackIsSavedAfresh(t *testing.T) {
	r := started(t, "a", "1")
	r.must(r.job.Close())
	r.spoil(r.stored("folders/*")[0], flip(-1))
	r.spoil(r.stored("packs/*")[0], flip(-1))
	r.open()
	r.equal(r.capture(Outside).Number, 0)
	r.remove("a")
	r.capture(Job)
	r.back(1, noConflict)
	r.equal(r.text("a"), "1")
}

func TestADamagedBaselineStopsCapturesButNotGoingBack(t *testing.T) {
	r := started(t, "a", "1")
	r.remove("a")
	r.capture(Job)
	r.must(r.job.Close())
	r.must(os.Remove(r.stored("packs/*")[1]))
	r.open()
	_, err := r.job.Capture(background, nil)
	r.wantError(err, ErrDamaged)
	r.back(1, noConflict)
	r.equal(r.text("a"), "1")
}

// fuse is a context that is cancelled once it has been asked a number of times.
type fuse struct {
	context.Context
	left chan struct{}
	blow context.CancelFunc
}

func (f fuse) Err() error {
	select {
	case f.left <- struct{}{}:
	default:
		f.blow()
	}
	return f.Context.Err()
}

func TestARestoreCanBeFinishedOrRevertedFromAnyPoint(t *testing.T) {
	interruptions := 0
	for n := range 40 {
		r := started(t, "moved", "m", "edited", "1", "photos/a", "a", "swap", "file", "dir/x", "x")
		want := r.picture()
		r.move("moved", "new/moved")
		r.remove("photos", "swap", "dir")
		r.write("edited", "2", "swap/in", "in", "dir", "file")
		r.capture(Job)
		after, plan := r.picture(), r.preview(1)
		ctx, cancel := context.WithCancel(background)
		_, stopped := r.job.Apply(fuse{ctx, make(chan struct{}, n/2), cancel}, plan, noConflict)
		cancel()
		r.restart()
		jobs, err := r.store.Interrupted()
		r.must(err)
		if len(jobs) == 0 {
			continue
		}
		interruptions++
		r.wantError(stopped, context.Canceled)
		_, err = r.job.Apply(background, plan, noConflict)
		r.wantError(err, ErrInterrupted)
		r.write("meanwhile", "person")
		settle := r.job.Finish
		if n%2 == 1 {
			settle, want = r.job.Revert, after
		}
		if n%3 == 0 {
			r.capture(Outside)
		}
		result, err := settle(background)
		r.must(err)
		r.equal(result.Failed, "[]")
		want["meanwhile"] = r.picture()["meanwhile"]
		r.looksLike(want)
		r.equal(planned(r.preview(1)), []string{"", planned(plan)}[n%2])
	}
	if interruptions < 20 {
		t.Fatalf("only %d restores were interrupted", interruptions)
	}
}

const childVariable = "CHECKPOINT_TEST_CHILD"

// runChild undoes the job's last step again and again, until it is killed.
func runChild() {
	store, err := Open(os.Args[1], Limits{})
	var j *Journal
	if err == nil {
		j, err = store.Journal("job", os.Args[2])
	}
	for err == nil {
		var plan *Plan
		if plan, err = j.Preview(background, since(len(j.StepsAfter(0)))); err == nil {
			fmt.Println("applying")
			_, err = j.Apply(background, plan, noConflict)
		}
	}
	panic(err)
}

func TestKillsLoseNothing(t *testing.T) {
	r := newRig(t, Limits{})
	for i := range 30 {
		r.write(fmt.Sprint("photos/", i), noise(byte(i), 20_000), fmt.Sprint("notes/", i), fmt.Sprint(i))
	}
	r.capture(Outside)
	before := r.picture()
	r.remove("photos")
	r.move("notes", "sorted")
	r.capture(Job)
	for round := range 8 {
		child := exec.CommandContext(t.Context(), os.Args[0], r.data, r.dir)
		child.Env, child.Stderr = append(os.Environ(), childVariable+"=1"), os.Stderr
		out, err := child.StdoutPipe()
		r.must(err)
		r.must(child.Start())
		_, err = bufio.NewReader(out).ReadString('\n')
		r.must(err)
		// The delay only spreads the kills over the restore; any moment must do.
		time.AfterFunc(time.Duration(round*round)*time.Millisecond, func() { _ = child.Process.Kill() })
		_ = child.Wait()

		r.restart()
		for path, got := range r.picture() {
			if strings.HasPrefix(path, "photos/") && !strings.HasSuffix(path, tempSuffix) {
				r.equal(got, before[path])
			}
		}
		result, err := []func(context.Context) (Result, error){r.job.Finish, r.job.Revert}[round%2](background)
		r.must(err)
		r.equal(result.Failed, "[]")
		r.trim(0, nil)
		r.back(1, noConflict)
		r.looksLike(before)
	}
}
