package checkpoint

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// seeded runs a property with a fixed seed, unless the command line gives another.
func seeded(t *testing.T, property func(*rapid.T)) {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if !given[name] {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

var (
	// Few names and few contents make collisions, swaps and copies common.
	somePath = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "a.b", ".é"}), 1, 3),
		func(names []string) string { return strings.Join(names, "/") })
	someText = rapid.SampledFrom([]string{
		"", "one", "two", "line\r\n", strings.Repeat("text ", 900), noise(1, 3000), noise(2, cloneFrom), noise(3, cloneFrom), noise(4, cloneFrom+1),
	})
)

// meddle makes random changes and returns the paths that it named. Changes that
// the system refuses are simply not made.
func meddle(t *rapid.T, r *rig, most int) (named []string) {
	for range rapid.IntRange(1, most).Draw(t, "changes") {
		path := somePath.Draw(t, "path")
		if there := r.picture().paths(); len(there) > 0 && rapid.Bool().Draw(t, "existing") {
			path = rapid.SampledFrom(there).Draw(t, "path")
		}
		abs := r.abs(path)
		named = append(named, path)
		switch rapid.SampledFrom([]string{"write", "write", "move", "remove", "swap", "folder", "link", "mode", "date"}).Draw(t, "op") {
		case "swap":
			_ = os.RemoveAll(abs)
			fallthrough
		case "write":
			_ = os.MkdirAll(filepath.Dir(abs), 0o755)
			_ = os.WriteFile(abs, []byte(someText.Draw(t, "text")), 0o644)
		case "move":
			to := somePath.Draw(t, "to")
			named = append(named, to)
			_ = os.MkdirAll(filepath.Dir(r.abs(to)), 0o755)
			_ = os.Rename(abs, r.abs(to))
		case "remove":
			_ = os.RemoveAll(abs)
		case "folder":
			_ = os.Remove(abs)
			_ = os.MkdirAll(abs, 0o750)
		case "link":
			_ = os.Remove(abs)
			_ = os.Symlink(filepath.FromSlash("missing/"+somePath.Draw(t, "target")), abs)
		case "mode":
			_ = os.Chmod(abs, rapid.SampledFrom([]os.FileMode{0o700, 0o755, 0o771}).Draw(t, "mode"))
		case "date":
			_ = os.Chtimes(abs, zeroTime, time.Unix(rapid.Int64Range(1e9, 1e9+2).Draw(t, "date"), 500))
		}
	}
	return named
}

func TestGoingBackIsExact(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		r := newRig(t, Limits{})
		meddle(t, r, 12)
		r.ageForCloning()
		r.capture(Outside)
		before := []picture{nil, r.picture()} // By step.
		for range rapid.IntRange(1, 7).Draw(t, "rounds") {
			var step Step
			switch rapid.SampledFrom([]string{"command", "edit", "back", "save", "restart"}).Draw(t, "round") {
			case "command":
				meddle(t, r, 6)
				step = r.capture(Job)
			case "edit":
				step = r.capture(Job, meddle(t, r, 3)...)
				r.equal(told(r.capture(Outside).Changes), "")
			case "back":
				from := rapid.IntRange(1, len(before)-1).Draw(t, "from")
				step = r.back(from, noConflict)
				r.looksLike(before[from])
			case "save":
				r.ageForCloning()
				r.save()
			case "restart":
				r.restart()
			}
			if step.Number > 0 {
				r.equal(step.Number, len(before)-1)
				before = append(before, r.picture())
			}
		}
		r.back(1, noConflict)
		r.looksLike(before[1])
		r.equal(planned(r.preview(1)), "")
	})
}

func TestGoingBackKeepsThePersonsWork(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		r := newRig(t, Limits{})
		meddle(t, r, 12)
		r.ageForCloning()
		r.capture(Outside)
		first, byJob, byPerson := r.picture(), map[string]bool{}, map[string]bool{}
		for range rapid.IntRange(1, 5).Draw(t, "rounds") {
			author, touched := Job, byJob
			if rapid.Bool().Draw(t, "person") {
				author, touched = Outside, byPerson
			}
			was := r.picture()
			meddle(t, r, 5)
			r.capture(author)
			now := r.picture()
			for _, path := range append(was.paths(), now.paths()...) {
				touched[path] = touched[path] || was[path] != now[path]
			}
		}
		last, plan := r.picture(), r.preview(1)
		step := r.back(1, noConflict)
		now := r.picture()
		for _, path := range slices.Concat(first.paths(), last.paths(), now.paths()) {
			near := false // Whether the person touched the path, or anything above or below it.
			for theirs, touched := range byPerson {
				near = near || touched && (within(path, map[string]bool{theirs: true}) || within(theirs, map[string]bool{path: true}))
			}
			held := slices.ContainsFunc(plan.Items, func(it Item) bool {
				return (it.Conflict || it.Unavailable) && (it.Path == path || it.From == path)
			})
			switch {
			case !byJob[path] || held:
				r.equal(path+now[path], path+last[path])
			case !near:
				r.equal(path+now[path], path+first[path])
			}
		}
		// Whatever is taken, going back can itself be undone.
		forced, err := r.job.Apply(background, r.preview(1), everyItem)
		r.must(err)
		r.equal(forced.Failed, "[]")
		if from := slices.DeleteFunc([]int{step.Number, forced.Step.Number}, func(n int) bool { return n == 0 }); len(from) > 0 {
			r.back(from[0], noConflict)
		}
		r.looksLike(last)
	})
}
