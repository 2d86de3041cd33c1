//go:build linux || darwin

package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// unprivileged makes modes count for the rest of the test.
func unprivileged(t *testing.T) {
	if os.Geteuid() != 0 {
		return
	}
	if err := syscall.Seteuid(65534); err != nil {
		t.Skipf("cannot leave root: %v", err)
	}
	t.Cleanup(func() {
		if err := syscall.Seteuid(0); err != nil {
			t.Fatal(err)
		}
	})
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	unprivileged(t)
	r := started(t, "a", "1", "secret", "1", "private/x", "x")
	before := r.picture()
	r.write("secret", "2")
	r.must(errors.Join(os.Chmod(r.abs("secret"), 0), os.Chmod(r.abs("private"), 0), unix.Mkfifo(r.abs("pipe"), 0o600)))
	step := r.capture(Job)
	r.equal(told(step.Changes), "+pipe ~private ~secret")
	r.equal(r.job.folder.Coverage().Gaps, []Gap{{"pipe", GapSpecial}, {"private", GapUnreadable}, {"secret", GapUnreadable}})
	_, err := r.saved(step.Changes[2].After)
	r.wantError(err, ErrNotSaved)
	r.restart()
	r.equal(told(r.back(1, everyItem).Changes), "-pipe ~private ~secret")
	r.looksLike(before)
}

func TestReadOnlyFoldersAndFiles(t *testing.T) {
	unprivileged(t)
	r := newRig(t, Limits{})
	r.write("kept/a", "a", "gone/b", "b")
	lock := func(mode fs.FileMode, paths ...string) {
		for _, path := range paths {
			r.must(os.Chmod(r.abs(path), mode))
		}
	}
	lock(0o555, "kept/a", "gone/b", "kept", "gone")
	r.capture(Outside)
	before := r.picture()
	lock(0o755, "kept", "gone")
	r.remove("kept/a", "gone")
	r.write("made/c", "c")
	lock(0o555, "kept", "made")
	r.capture(Job)
	r.back(1, noConflict)
	r.looksLike(before)
}

func TestAFileThatCannotBeWrittenIsNamedAndCanBeRetried(t *testing.T) {
	unprivileged(t)
	r := started(t, "letter", "1", "sub/b", "1")
	r.write("letter", "2", "sub/b", "2")
	r.capture(Job)
	r.must(os.Chmod(r.dir, 0o555))
	result, err := r.job.Apply(background, r.preview(1), noConflict)
	r.must(err)
	r.equal(len(result.Failed), 1)
	r.wantError(result.Failed[0].Err, fs.ErrPermission)
	r.equal(result.Failed[0].Path+r.text("sub/b"), "letter1")
	r.must(os.Chmod(r.dir, 0o755))
	r.equal(told(r.back(1, noConflict).Changes), "~letter")
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	for _, author := range []Author{Job, Outside} {
		r, outside := started(t, "docs/a", "mine", "file", "mine"), started(t, "a", "theirs")
		before, untouched := r.picture(), outside.picture()
		r.remove("docs/a", "file")
		r.capture(Job)
		r.remove("docs")
		r.must(errors.Join(os.Symlink(outside.dir, r.abs("docs")), os.Symlink(outside.abs("a"), r.abs("file"))))
		if r.capture(author); author == Outside {
			r.equal(planned(r.preview(1)), "~docs(conflict) +docs/a(conflict) ~file(conflict)")
			result, err := r.job.Apply(background, r.preview(1), func(it Item) bool { return it.Path == "docs/a" })
			r.must(err)
			r.equal(result.Failed, []Failure{{"docs/a", ErrInTheWay}})
		}
		r.back(1, everyItem)
		r.looksLike(before)
		outside.looksLike(untouched)
	}
}

func TestAnEditThroughALinkIsSeenWhereItLands(t *testing.T) {
	r := started(t, "real/a", "1")
	r.must(os.Symlink("real", r.abs("link")))
	r.capture(Outside)
	r.write("link/a", "2")
	r.equal(told(r.capture(Job, "link/a").Changes), "~real/a")
}

func TestAttributesAndOddNamesComeBack(t *testing.T) {
	r := started(t, "dir/a", "1", "b", "2", `back\slash`, "3")
	_ = os.WriteFile(r.abs("caf\xe9\n"), []byte("4"), 0o600) // Not every disk takes such a name.
	for _, path := range []string{"dir", "dir/a", "b"} {
		if err := unix.Setxattr(r.abs(path), "user.tag", []byte("red\x00"), 0); err != nil {
			t.Skipf("no extended attributes here: %v", err)
		}
	}
	r.capture(Outside)
	before := r.picture()
	r.remove("dir", "caf\xe9\n", `back\slash`)
	r.must(errors.Join(unix.Removexattr(r.abs("b"), "user.tag"), unix.Setxattr(r.abs("b"), "user.other", nil, 0)))
	r.capture(Job)
	r.restart()
	r.back(1, noConflict)
	r.looksLike(before)
	value := make([]byte, 4)
	_, err := unix.Getxattr(r.abs("dir/a"), "user.tag", value)
	r.must(err)
	r.equal(string(value), "red\x00")
}

func TestTheStoreIsPrivate(t *testing.T) {
	r := started(t, "a", "1")
	r.must(r.job.Close())
	r.must(filepath.Walk(r.data, func(path string, info fs.FileInfo, err error) error {
		r.must(err)
		r.equal(path+(info.Mode()&0o077).String(), path+"----------")
		return nil
	}))
}
