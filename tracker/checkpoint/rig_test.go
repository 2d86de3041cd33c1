package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tickmark/tracker/paths"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) != "" {
		runChild()
	}
	goleak.VerifyTestMain(m)
}

var background = context.Background()

// tester is what testing and rapid have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// rig is a folder, a store, and a job in that folder.
type rig struct {
	t         tester
	dir, data string
	limits    Limits
	store     *Store
	job       *Journal
}

func newRig(t tester, limits Limits) *rig {
	top, err := os.MkdirTemp("", "checkpoint")
	r := &rig{t: t, dir: filepath.Join(paths.Real(top), "Café 2026 (コピー)"), data: filepath.Join(top, "data"), limits: limits}
	r.must(errors.Join(err, os.Mkdir(r.dir, 0o755)))
	r.open()
	t.Cleanup(func() {
		r.must(r.job.Close())
		_ = filepath.WalkDir(top, func(path string, d fs.DirEntry, _ error) error {
			if d.IsDir() {
				_ = os.Chmod(path, 0o700)
			}
			return nil
		})
		r.must(os.RemoveAll(top))
	})
	return r
}

// started returns a rig whose folder holds files, given as names and contents,
// and whose job has its baseline.
func started(t tester, files ...string) *rig {
	r := newRig(t, Limits{})
	r.write(files...)
	r.capture(Outside)
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("unexpected error: %v", err)
	}
}

func (r *rig) wantError(err, want error) {
	r.t.Helper()
	if !errors.Is(err, want) {
		r.t.Fatalf("got error %v, want %v", err, want)
	}
}

func (r *rig) wantRefusal(err error, want Refusal) {
	r.t.Helper()
	if refused, ok := errors.AsType[*RefusedError](err); !ok || refused.Reason != want {
		r.t.Fatalf("got error %v, want %v", err, &RefusedError{Reason: want})
	}
}

func (r *rig) equal(got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Fatalf("\n got: %v\nwant: %v", got, want)
	}
}

func (r *rig) open() {
	r.t.Helper()
	var err error
	r.store, err = Open(r.data, r.limits)
	r.must(err)
	r.job, err = r.store.Journal("job", r.dir)
	r.must(err)
}

func (r *rig) restart() {
	r.t.Helper()
	r.must(r.job.Close())
	r.open()
}

// next closes the job and starts another in the same folder.
func (r *rig) next(job string) {
	r.must(r.job.Close())
	var err error
	r.job, err = r.store.Journal(job, r.dir)
	r.must(err)
	r.capture(Outside)
}

func (r *rig) abs(path string) string { return placeOf(r.dir).Abs(path) }

func (r *rig) write(files ...string) {
	r.t.Helper()
	for pair := range slices.Chunk(files, 2) {
		r.must(os.MkdirAll(filepath.Dir(r.abs(pair[0])), 0o755))
		r.must(os.WriteFile(r.abs(pair[0]), []byte(pair[1]), 0o644))
	}
}

func (r *rig) remove(paths ...string) {
	r.t.Helper()
	for _, path := range paths {
		r.must(os.RemoveAll(r.abs(path)))
	}
}

func (r *rig) move(from, to string) {
	r.t.Helper()
	r.must(os.MkdirAll(filepath.Dir(r.abs(to)), 0o755))
	r.must(os.Rename(r.abs(from), r.abs(to)))
}

// age waits until what has been written is old enough to have a stamp.
func (r *rig) age() {
	for written := time.Now(); (&scanner{began: time.Now()}).recent(written); {
		time.Sleep(10 * time.Millisecond)
	}
}

func (r *rig) text(path string) string {
	r.t.Helper()
	data, err := os.ReadFile(r.abs(path))
	r.must(err)
	return string(data)
}

func (r *rig) saved(v *Version) (string, error) {
	content, err := r.store.Read(v)
	if err != nil {
		return "", err
	}
	defer done(content)
	data, err := io.ReadAll(content)
	return string(data), err
}

func by(a Author) func([]Change) {
	return func(changes []Change) {
		for i := range changes {
			changes[i].Author = a
		}
	}
}

// since selects all that the job and its restores did from a step on.
func since(from int, only ...string) Selection {
	return Selection{From: from, Only: only, Role: func(int, Change) Role { return Take }}
}

func (r *rig) capture(a Author, paths ...string) Step {
	r.t.Helper()
	step, err := r.job.Capture(background, by(a), paths...)
	r.must(err)
	return step
}

func (r *rig) preview(from int, only ...string) *Plan {
	r.t.Helper()
	plan, err := r.job.Preview(background, since(from, only...))
	r.must(err)
	return plan
}

func everyItem(Item) bool     { return true }
func noConflict(it Item) bool { return !it.Conflict }

// back goes back to before a step, and expects no failure.
func (r *rig) back(from int, take func(Item) bool, only ...string) Step {
	r.t.Helper()
	result, err := r.job.Apply(background, r.preview(from, only...), take)
	r.must(err)
	r.equal(result.Failed, "[]")
	return result.Step
}

// picture describes every path in the folder without the help of a scan.
type picture map[string]string

func (r *rig) picture() picture {
	r.t.Helper()
	p := picture{}
	r.must(filepath.WalkDir(r.dir, func(abs string, d fs.DirEntry, err error) error {
		if err != nil || abs == r.dir {
			return err
		}
		info, err := d.Info()
		r.must(err)
		path := filepath.ToSlash(abs[len(r.dir)+1:])
		switch {
		case d.IsDir():
			p[path] = fmt.Sprintf("%v %q", info.Mode(), readAttrs(abs))
		case d.Type().IsRegular():
			text := r.text(path)
			p[path] = fmt.Sprintf("%v %q %.20q %x %d", info.Mode(), readAttrs(abs), text, checksum([]byte(text)), info.ModTime().UnixNano())
		default:
			target, _ := os.Readlink(abs)
			p[path] = "-> " + target
		}
		return nil
	}))
	return p
}

func (p picture) paths() []string { return slices.Sorted(maps.Keys(p)) }

func (r *rig) looksLike(want picture) {
	r.t.Helper()
	got := r.picture()
	for _, path := range append(got.paths(), want.paths()...) {
		if got[path] != want[path] {
			r.t.Fatalf("%q\n got: %s\nwant: %s", path, got[path], want[path])
		}
	}
}

func told(changes []Change) string {
	var lines []string
	for _, c := range changes {
		lines = append(lines, [...]string{Added: "+", Changed: "~", Deleted: "-", Moved: c.From + ">"}[c.Kind]+c.Path)
	}
	return strings.Join(lines, " ")
}

func planned(p *Plan) string {
	var lines []string
	for _, it := range p.Items {
		line := [...]string{PutBack: "+", Revert: "~", Remove: "-", MoveBack: it.From + ">"}[it.Action] + it.Path
		if it.Unavailable {
			line += "(unavailable)"
		} else if it.Conflict {
			line += "(conflict)"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " ")
}

// noise returns content that does not compress.
func noise(seed byte, size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return string(data)
}
