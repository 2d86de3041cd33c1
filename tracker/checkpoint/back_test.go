package checkpoint

import (
	"os"
	"testing"
	"time"
)

func TestThePersonsWorkStays(t *testing.T) {
	r := started(t, "both", "1", "between", "1", "jobs", "1", "theirs", "1")
	r.write("both", "job", "between", "job", "jobs", "job")
	r.capture(Job)
	r.write("between", "person", "while thinking", "person")
	r.capture(Outside)
	r.write("between", "person and job")
	r.capture(Job)
	r.write("both", "person", "theirs", "person")

	r.equal(planned(r.preview(1)), "~between(conflict) ~both(conflict) ~jobs")
	r.back(1, noConflict)
	r.equal([]string{r.text("both"), r.text("between"), r.text("jobs"), r.text("theirs"), r.text("while thinking")},
		[]string{"person", "person and job", "1", "person", "person"})

	forced := r.back(1, everyItem)
	r.equal(r.text("both")+r.text("between"), "11")
	r.back(forced.Number, noConflict)
	r.equal(r.text("both"), "person")
	r.equal(planned(r.preview(1)), "~between(conflict) ~both(conflict)")
}

func TestIgnoredFilesAreCoveredAndGitIsNot(t *testing.T) {
	r := started(t, ".gitignore", ".env\n", ".env", "KEY=1", ".git/HEAD", "main", "nested/.git/HEAD", "x", "nested/a", "a")
	r.equal(r.job.folder.Coverage().Gaps, []Gap{{".git", GapGit}, {"nested/.git", GapGit}})
	r.remove(".env", "nested")
	r.write(".gitignore", "*", ".git/HEAD", "other", "new/.git/HEAD", "y")
	r.equal(told(r.capture(Job).Changes), "-.env ~.gitignore -nested -nested/.git -nested/a +new +new/.git")
	r.equal(planned(r.preview(1)), "+.env ~.gitignore +nested +nested/.git(unavailable) +nested/a -new(unavailable) -new/.git(unavailable)")
	r.back(1, everyItem)
	r.equal(r.text(".env")+r.text(".gitignore")+r.text("nested/a")+r.text(".git/HEAD")+r.text("new/.git/HEAD"), "KEY=1.env\naothery")
}

func TestDetailsComeBackExactly(t *testing.T) {
	r := newRig(t, Limits{})
	r.write("crlf.txt", "a\r\nb\r\n", "レシピ é.txt", "x", "run.sh", "#!", "Readme", "r", "Photos/a", "a", "swap", "f", "dir/x", "x",
		"large", noise(1, 2*blockSize+5)+string(make([]byte, blockSize)))
	date := time.Date(1999, 1, 2, 3, 4, 5, 600, time.UTC)
	r.must(os.Chmod(r.abs("run.sh"), 0o755))
	r.must(os.Mkdir(r.abs("empty"), 0o711))
	r.must(os.Chtimes(r.abs("crlf.txt"), date, date))
	r.must(os.Chtimes(r.abs("empty"), date, date))
	r.capture(Outside)
	before := r.picture()

	r.remove("レシピ é.txt", "run.sh", "empty", "swap", "dir", "large")
	r.write("crlf.txt", "a\nb\n", "swap/inner", "i", "dir", "now a file")
	r.move("Readme", "README")
	r.move("Photos", "photos")
	r.capture(Job)
	r.restart()
	r.back(1, noConflict)
	r.looksLike(before)
	info, err := os.Stat(r.abs("empty"))
	r.must(err)
	r.equal(info.ModTime().UTC(), date)
}

func TestBringingBackOneFile(t *testing.T) {
	r := started(t, "photos/2020/a", "a", "photos/2020/b", "b", "photos/c", "c")
	r.move("photos/2020/a", "sorted/first")
	r.remove("photos")
	r.capture(Uncertain)
	r.equal(planned(r.preview(1, "photos/c")), "+photos +photos/c")
	plan := r.preview(1, "sorted/first")
	r.equal(planned(plan), "+photos +photos/2020 sorted/first>photos/2020/a")
	r.equal(plan.Items[2].Doubted, 1)
	r.back(1, func(it Item) bool { return !it.Dir }, "sorted/first")
	r.equal(r.picture().paths(), "[photos photos/2020 photos/2020/a sorted]")
	r.equal(planned(r.preview(1)), "+photos/2020/b +photos/c -sorted")
	r.equal(told(r.job.StepsAfter(0)[1].Changes), "+photos +photos/2020 sorted/first>photos/2020/a")
}

func TestAFolderOfTheJobsThatHoldsThePersonsFiles(t *testing.T) {
	r := started(t)
	r.write("site/index", "job", "other/x", "job")
	r.capture(Job)
	r.write("site/notes", "person")
	plan := r.preview(1)
	r.equal(planned(plan), "-other -other/x -site(unavailable) -site/index")
	r.equal(plan.Items[2].Why, HoldsOthers)
	r.back(1, func(it Item) bool { return it.Path != "other/x" })
	r.equal(r.picture().paths(), "[other other/x site site/notes]")
}

func TestAChangeAfterThePreviewIsKept(t *testing.T) {
	r := started(t, "a", "1", "b", "1")
	r.write("a", "2", "b", "2")
	r.capture(Job)
	plan := r.preview(1)
	r.write("a", "3")
	result, err := r.job.Apply(background, plan, noConflict)
	r.must(err)
	r.equal(result.Failed, []Failure{{"a", ErrChanged}})
	r.equal(r.text("a")+r.text("b"), "31")
	r.equal(r.job.StepsAfter(0)[1].Changes[0].Author, Outside)
}

func TestFilesThatAreTooLarge(t *testing.T) {
	r := newRig(t, Limits{FileSize: 5})
	r.write("film", "0123456789", "gone", "01234567", "grows", "1")
	r.capture(Outside)
	r.equal(r.job.folder.Coverage().Gaps, []Gap{{"film", GapTooLarge}, {"gone", GapTooLarge}})
	r.move("film", "films/one")
	r.remove("gone")
	r.write("grows", "123456789")
	step := r.capture(Job)
	r.equal(told(step.Changes), "+films film>films/one -gone ~grows")
	_, err := r.saved(step.Changes[2].Before)
	r.wantError(err, ErrNotSaved)
	plan := r.preview(1)
	r.equal(planned(plan), "films/one>film -films +gone(unavailable) ~grows(conflict)")
	r.equal(plan.Items[3].Why, WouldBeLost)
	r.back(1, everyItem)
	r.equal(r.text("film")+r.text("grows"), "01234567891")

	r.limits.FileSize = 50
	r.restart()
	r.equal(r.capture(Job).Number, 0)
	r.equal(r.job.folder.Coverage().Gaps, "[]")
}

func TestARenamedOrMissingFolder(t *testing.T) {
	r := started(t, "a", "1")
	r.write("a", "2")
	r.capture(Job)
	r.must(os.Rename(r.dir, r.dir+" new"))
	r.restart()
	_, err := r.job.Capture(background, nil)
	r.wantRefusal(err, FolderGone)
	text, err := r.saved(r.job.StepsAfter(0)[0].Changes[0].Before)
	r.must(err)
	r.equal(text, "1")

	r.dir += " new"
	r.restart()
	r.equal(r.capture(Outside).Number, 0)
	r.back(1, noConflict)
	r.equal(r.text("a"), "1")
}
