package checkpoint

import (
	"os"
	"testing"
)

func TestAPlanIsOnlyUsedAgainWhileNothingHasChanged(t *testing.T) {
	for want, between := range map[string]func(*rig, *Selection){
		"c>a ~b":              func(*rig, *Selection) {},
		"c>a ~b(conflict)":    func(r *rig, _ *Selection) { r.write("b", "the person's") },
		"c>a(conflict) ~b":    func(r *rig, _ *Selection) { r.write("~$c", "a lock") },
		"c>a ~b(unavailable)": func(_ *rig, s *Selection) { s.InUse = func(path string) bool { return path == "b" } },
		"c>a ~b -d":           func(r *rig, _ *Selection) { r.write("d", "more"); r.capture(Job) },
	} {
		r := started(t, "a", "1", "b", "2")
		r.move("a", "c")
		r.write("b", "job")
		r.capture(Job)
		again := since(1)
		again.Earlier = r.preview(1)
		between(r, &again)
		r.must(r.job.Close())
		var err error
		r.job, err = r.store.Reopen(again.Earlier, "job", r.dir)
		r.must(err)
		plan, err := r.job.Preview(background, again)
		r.must(err)
		r.equal([]any{planned(plan), plan == again.Earlier}, []any{want, want == "c>a ~b"})
	}
}

func TestAFileThatARestoreMovedIsReadByTheNextScan(t *testing.T) {
	r := started(t, "a", "1")
	r.move("a", "b")
	r.age()
	r.capture(Job)
	r.back(1, noConflict)
	r.equal(r.job.folder.index.find("a").stamp, stamp{})
	date := r.job.state.find("a").ModTime
	r.write("a", "2")
	r.must(os.Chtimes(r.abs("a"), date, date))
	r.equal(told(r.capture(Outside).Changes), "~a")
}
