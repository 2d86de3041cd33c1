package supervisor_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/undo"
)

type obstacles = map[string]checkpoint.Obstacle

func (s *story) lastCopies() []string {
	s.Helper()
	lost, err := s.app.Copies.LastCopies(s.job.ID)
	s.must(err)
	return lost
}

// keepOpen opens a file for writing until the returned function is called, as a program of the person's would.
func (s *story) keepOpen(name string) (closeIt func()) {
	s.Helper()
	file, err := os.OpenFile(s.path(name), os.O_RDWR, 0)
	s.must(err)
	closeIt = func() { _ = file.Close() }
	s.Cleanup(closeIt)
	return closeIt
}

func TestALoopIsOnTheReceiptAndIsUndoneExactly(t *testing.T) {
	for command, want := range map[string][]string{
		`for f in *.jpg; do mv "$f" "2026-$f"; done`:     {"moved a.jpg 2026-a.jpg", "moved b c.jpg 2026-b c.jpg"},
		`for f in *.jpg; do cp "$f" "2026-$f"; done`:     {"added 2026-a.jpg", "added 2026-b c.jpg"},
		`for f in *.jpg; do echo "$f" > "2026-$f"; done`: {"added 2026-a.jpg", "added 2026-b c.jpg"},
	} {
		t.Run(command, func(t *testing.T) {
			s := newStory(t, files{"a.jpg": "A", "b c.jpg": "B"}, allowShell)
			before := s.snapshot()
			s.start(shell(command))
			s.eventually("it has ended", s.allowing)
			s.lists(s.ends(tracker.Done).All, want...)
			s.goBack(wholeJob)
			s.equal("undone", s.snapshot(), before)
		})
	}
}

// allowing says yes to an ask, and reports whether the job has ended.
func (s *story) allowing() bool {
	if len(s.job.View().Asks) > 0 {
		s.allow()
	}
	return !s.job.View().Running()
}

func TestAFileThatWasMovedInStays(t *testing.T) {
	for name, command := range map[string]string{"by name": "mv ~/scan.pdf .", "by a script": "sh ~/fetch.sh"} {
		t.Run(name, func(t *testing.T) {
			if name == "by a script" && runtime.GOOS == "darwin" {
				t.Skip("only the Bin covers this on macOS")
			}
			s := newStory(t, files{"a.txt": "a"}, noFence)
			agenttest.WriteFiles(t, s.Home, files{"scan.pdf": "scan", "form.pdf": "form", "fetch.sh": "mv ~/scan.pdf ."})
			s.start(shell(command), shell("cp -p ~/form.pdf ."), shell("mkdir in && cp scan.pdf in"), shell("rm scan.pdf"))
			s.eventually("it has ended", s.allowing)
			s.equal("held", s.hindered(wholeJob), obstacles{"in/scan.pdf": checkpoint.MovedIn})
			s.goBack(wholeJob)
			s.must(s.job.Delete())
			s.holds(files{"a.txt": "a", "in/scan.pdf": "scan"})
		})
	}
}

func TestWhatThePersonSavesDuringAProgram(t *testing.T) {
	s := newStory(t, files{"reports/essay.docx": "1", "reports/sums.ods": "1", "reports/open.txt": "1", "reports/plain.txt": "1"}, noFence, allowShell)
	s.start(shell("mkdir -p reports && " + s.awaitSignal() + "; echo made > reports/made.txt"))
	s.commandWaits()
	theirs := files{"reports/essay.docx": "2", "reports/~$essay.docx": "x", "reports/sums.ods": "2", "reports/.~lock.sums.ods#": "x", "reports/open.txt": "2"}
	s.save(theirs)
	s.save(files{"reports/plain.txt": "mine", "new.txt": "mine too"})
	closeIt := s.keepOpen("reports/open.txt")
	s.signal()
	s.lists(s.ends(tracker.Done).All, "added reports/made.txt", "changed reports/plain.txt", "added new.txt")
	closeIt()

	s.goBack(wholeJob)
	theirs["reports/plain.txt"] = "1"
	s.holds(theirs)
	s.equal("the Bin", s.binned(), []string{"new.txt: mine too", "reports/made.txt: made\n", "reports/plain.txt: mine"})
	s.equal("last copies", s.lastCopies(), []string{"new.txt", "reports/made.txt", "reports/plain.txt"})
}

func TestAnOpenDocumentThatAProgramRewritesKeepsItsEarlierVersion(t *testing.T) {
	s := newStory(t, files{"sums.xlsx": "mine", "~$sums.xlsx": "x"}, noFence)
	s.start(shell("echo new > sums.xlsx"))
	path, err := s.app.Copies.Earlier(s.ends(tracker.Done).Foreign.Net().Files[0])
	s.must(err)
	s.beside(filepath.Dir(path)).holds(files{"sums.xlsx": "mine"})
	s.equal("last copies", s.lastCopies(), []string{"sums.xlsx"})
}

func TestContentThatChangesWhileThePersonIsInAnotherAppNeedsAnAnswer(t *testing.T) {
	s := newStory(t, files{"sums.csv": "1", "old.txt": "old"}, noFence, allowShell)
	s.app.Presence.SetAway(true)
	s.start(shell(`f=sums.csv; echo 2 > "$f"; echo new > new.txt; rm old.txt`))
	s.ends(tracker.Done)
	_, err := s.job.GoBack(wholeJob, undo.Choices{})
	s.must(err)
	s.holds(files{"sums.csv": "2\n", "old.txt": "old"})
	s.goBack(wholeJob)
	s.holds(files{"sums.csv": "1", "old.txt": "old"})
}

func TestAnIdleServerTakesNeitherThePersonsFilesNorALaterTasks(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil || runtime.GOOS == "windows" {
		t.Skip("this needs Python, and a system that says who listens")
	}
	s, gate := newStory(t, files{"letter.txt": "1"}, noFence, allowShell), make(chan struct{})
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	s.must(err)
	s.must(free.Close())
	// It builds only after the capture at its task's end, so the next is the one that finds it to be a server.
	signal := filepath.Join(s.Home, "build")
	serve := fmt.Sprintf("until [ -e '%s' ]; do sleep 0.05; done; sleep 0.2; echo built > site.html; python3 -m http.server --bind 127.0.0.1 %d",
		signal, free.Addr().(*net.TCPAddr).Port)
	s.start(plan("Serve", "Make"), task(1, background(serve)), think(gate, task(2, shell("sh -c 'touch a.txt b.txt'"))))
	s.thinking()
	s.must(os.WriteFile(signal, nil, 0o600))
	s.until("it serves, and what it built is on record", func(v *job.View) bool { return v.Preview != 0 && v.All.Any() })
	s.save(files{"letter.txt": "2"})
	close(gate)
	s.equal("the preview", s.ends(tracker.Done).Preview, uint16(free.Addr().(*net.TCPAddr).Port))
	s.save(files{"later.txt": "3"})
	s.lists(s.receipt(1).Changes, "added site.html")
	s.lists(s.receipt(2).Changes, "added a.txt", "added b.txt")
	s.goBack(wholeJob)
	s.holds(files{"letter.txt": "2", "later.txt": "3"})
}

func TestATaggedFolderOfPhotosIsSaved(t *testing.T) {
	tagged := files{"archive/CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55", "archive/a.jpg": "A"}
	s := newStory(t, tagged, allowShell)
	s.start(shell("find . -name '*.jpg' -delete"), shell("rm -rf archive"))
	s.lists(s.ends(tracker.Done).All, "deleted archive/CACHEDIR.TAG", "deleted archive/a.jpg")
	s.goBack(wholeJob)
	s.holds(tagged)
}

func TestWhatHasNoSoundCopyIsAskedAboutWhateverTheRules(t *testing.T) {
	for command, risk := range map[string]tracker.Risk{
		"sed -i s/a/b/ node_modules/x/index.js":         tracker.RiskNotSaved,
		"find . -name '*.js' -delete":                   tracker.RiskNotSaved,
		`for f in $(ls node_modules); do rm "$f"; done`: tracker.RiskNotSaved,
		"echo new > hard.txt":                           tracker.RiskLinked,
	} {
		t.Run(command, func(t *testing.T) {
			s := newStory(t, files{"node_modules/x/index.js": "a", "hard.txt": "old"}, noFence, allowShell)
			s.must(os.Link(s.path("hard.txt"), filepath.Join(s.Home, "other.txt")))
			s.start(shell("sh -c 'touch built.txt'"), shell(command))
			s.equal("the ask", []any{s.asked().Call.Command, s.asked().Consequence.Risk}, []any{command, risk})
		})
	}
}

func TestACopyIsCheckedBeforeTheLastOriginalGoes(t *testing.T) {
	photo := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(photo)
	s := newStory(t, files{"a.jpg": string(photo)})
	s.start(write("first.txt", "1"))
	s.ends(tracker.Done)
	s.must(s.app.Close())
	packs, _ := filepath.Glob(filepath.Join(s.config.Data, "checkpoints", "packs", "*.pack"))
	flipped := 0
	for _, pack := range packs {
		data, err := os.ReadFile(pack)
		s.must(err)
		if at := bytes.Index(data, photo[:64]); at >= 0 {
			data[at], flipped = data[at]^1, flipped+1
			s.must(os.WriteFile(pack, data, 0o600))
		}
	}
	s.equal("copies that were damaged", flipped, 1)
	s.restart()
	s.start(shell("rm a.jpg"))
	s.ends(tracker.Done)
	s.restart()
	s.goBack(wholeJob)
	s.holds(files{"a.jpg": string(photo), "first.txt": "1"})
}

func TestAnOpenDatabaseIsLeftWithItsSideFiles(t *testing.T) {
	s := newStory(t, files{"books.db": "1", "a.txt": "a"})
	s.start(shell("echo 2 > books.db; echo b > a.txt"))
	s.ends(tracker.Done)
	s.save(files{"books.db-wal": "later rows"})
	closeIt := s.keepOpen("books.db")
	s.equal("open", s.hindered(wholeJob), obstacles{"books.db": checkpoint.InUse, "books.db-wal": checkpoint.InUse})
	s.goBack(wholeJob)
	s.holds(files{"books.db": "2\n", "books.db-wal": "later rows", "a.txt": "a"})

	closeIt()
	_, err := s.job.GoBack(wholeJob, undo.Choices{Overwrite: map[string]bool{"books.db": true}})
	s.must(err)
	s.holds(files{"books.db": "2\n", "books.db-wal": "later rows", "a.txt": "a"})
	_, err = s.job.GoBack(wholeJob, undo.Choices{Overwrite: map[string]bool{"books.db": true, "books.db-wal": true}})
	s.must(err)
	s.holds(files{"books.db": "1", "a.txt": "a"})
}

func TestWhatIsDeletedLongAfterACrashIsNotBroughtBackByDefault(t *testing.T) {
	s := newStory(t, files{"job/a.txt": "a", "mine/b.txt": "b", "tidy.sh": "rm job/a.txt; " + lingering}, allowShell)
	kill := s.startHost(shell("sh tidy.sh"))
	s.lingerer()
	kill()
	s.must(os.Remove(s.path("mine/b.txt")))
	s.must(os.Chtimes(s.path("mine"), time.Time{}, time.Now().Add(48*time.Hour)))
	s.restart()
	s.reopen("last")
	s.equal("held", s.hindered(wholeJob), obstacles{"mine/b.txt": checkpoint.AfterCrash})
	s.goBack(wholeJob)
	s.equal("what is back", []bool{s.exists("job/a.txt"), s.exists("mine/b.txt")}, []bool{true, false})
}

func TestAFileManagersLitterDoesNotKeepAFolder(t *testing.T) {
	s := newStory(t, nil)
	s.start(write("site/pages/a.html", "a"))
	s.ends(tracker.Done)
	s.save(files{"site/.DS_Store": "x", "site/pages/Thumbs.db": "x", "site/pages/desktop.ini": "x"})
	s.equal("held", s.hindered(wholeJob), obstacles{})
	s.goBack(wholeJob)
	s.equal("the folder and the Bin", []any{s.snapshot(), s.binned()}, []any{files{}, []string(nil)})
}

func TestABinThatFailsNeverBlocksAnUndo(t *testing.T) {
	for name, bin := range map[string]func(context.Context, string) (string, error){
		"refuses": func(context.Context, string) (string, error) { return "", errors.New("full") },
		"deletes": func(_ context.Context, dir string) (string, error) {
			return "", errors.Join(os.RemoveAll(dir), errors.New("gone"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, nil, func(s *story) { s.config.Bin = bin })
			s.start(shell("mkdir out && echo made > out/a.txt"))
			s.ends(tracker.Done)
			result, err := s.job.GoBack(wholeJob, undo.Choices{})
			s.must(err)
			s.holds(files{})
			s.equal("in the Bin", result.Discarded.InBin, false)
			s.beside(result.Discarded.Folder).holds(files{"out/a.txt": "made\n"})
		})
	}
}

func TestLinksInACircleHoldNothingUp(t *testing.T) {
	s := newStory(t, files{"sub/a.tmp": "a"})
	if errors.Join(os.Symlink("..", s.path("sub/up")), os.Symlink(".", s.path("current"))) != nil {
		t.Skip("links need a privilege here")
	}
	s.start(shell("find . -name '*.tmp' -delete"))
	s.eventually("it has ended", s.allowing)
	s.lists(s.ends(tracker.Done).All, "deleted sub/a.tmp")
}
