package checkpoint

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func TestAListingAndANamedPathGiveTheSameStamp(t *testing.T) {
	r := started(t, "レシピ.txt", "1")
	d, err := openDir(r.dir)
	r.must(err)
	listed, err := d.stat(0)
	r.must(err)
	named, err := statPath(r.abs("レシピ.txt"))
	r.must(err)
	r.equal(listed.stamp, named.stamp)
	r.equal(listed.stamp.changed > 0, true)
}

func TestPathsPastTheOldLimitComeBack(t *testing.T) {
	deep := strings.Repeat(strings.Repeat("long ", 10)+"name/", 7)
	r := started(t, deep+"changed", "1", deep+"deleted", "2")
	before := r.picture()
	r.write(deep+"changed", "one", deep+"added", "3")
	r.remove(deep + "deleted")
	r.equal(len(r.capture(Job).Changes), 3)
	r.back(1, noConflict)
	r.looksLike(before)
}

func TestReservedNamesAreGapsAndTheRestIsSaved(t *testing.T) {
	r := newRig(t, Limits{})
	r.write("a", "1")
	for _, name := range []string{"notes.", "nul"} {
		literal := `\\?\` + r.dir + `\` + name
		r.must(os.WriteFile(literal, []byte("x"), 0o644))
		t.Cleanup(func() { r.must(os.Remove(literal)) })
	}
	r.capture(Outside)
	r.equal(r.job.folder.Coverage().Gaps, []Gap{{"notes.", GapSpecial}, {"nul", GapSpecial}})
	r.write("a", "2")
	r.capture(Job)
	r.equal(told(r.back(1, noConflict).Changes), "~a")
	r.equal(r.text("a"), "1")
}

func TestAPathInAnotherCaseNamesTheSameFile(t *testing.T) {
	r := started(t, "Recipes/Bread.txt", "1")
	before := r.picture()
	r.write("recipes/BREAD.txt", "two")
	r.equal(told(r.capture(Job, "recipes/BREAD.txt").Changes), "~Recipes/Bread.txt")
	r.back(1, noConflict)
	r.looksLike(before)
}

func TestAReadOnlyFileIsReplaced(t *testing.T) {
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil {
		t.Skip("Wine will not open a read-only file to change its attributes")
	}
	r := started(t, "a", "1")
	before := r.picture()
	r.write("a", "two")
	r.must(os.Chmod(r.abs("a"), 0o444))
	r.capture(Job)
	r.back(1, noConflict)
	r.looksLike(before)
}

func TestAFileOpenInWordIsNamedAndCanBeRetried(t *testing.T) {
	r := started(t, "letter", "1", "other", "1")
	before := r.picture()
	r.write("letter", "two", "other", "two")
	r.capture(Job)
	word, err := windows.CreateFile(windows.StringToUTF16Ptr(r.abs("letter")), windows.GENERIC_READ|windows.GENERIC_WRITE,
		windows.FILE_SHARE_READ, nil, windows.OPEN_EXISTING, 0, 0)
	r.must(err)
	result, err := r.job.Apply(background, r.preview(1), noConflict)
	r.must(windows.CloseHandle(word))
	r.must(err)
	r.equal(len(result.Failed), 1)
	r.equal(result.Failed[0].Path+r.text("other"), "letter1")
	r.equal(told(r.back(1, noConflict).Changes), "~letter")
	r.looksLike(before)
}

func TestTheHiddenFlagAndTheMarkOfTheWebComeBack(t *testing.T) {
	r := newRig(t, Limits{})
	r.write("form.docx", "form")
	name, err := windows.UTF16PtrFromString(r.abs("form.docx"))
	r.must(err)
	r.write("form.docx"+zoneStream, "[ZoneTransfer]\r\nZoneId=3\r\n")
	if len(r.picture()) > 1 {
		r.remove("form.docx" + zoneStream) // Wine has no streams, and made a file of it.
	}
	r.must(windows.SetFileAttributes(name, windows.FILE_ATTRIBUTE_HIDDEN))
	r.capture(Outside)
	before := r.picture()
	r.remove("form.docx")
	r.capture(Job)
	r.back(1, noConflict)
	r.equal(flagsOf(r.abs("form.docx"))&keptFlags, windows.FILE_ATTRIBUTE_HIDDEN)
	r.looksLike(before)
}
