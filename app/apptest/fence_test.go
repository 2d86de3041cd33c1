package apptest_test

import (
	"net/http"
	"runtime"
	"strings"
	"testing"

	"tickmark/agent/python/pythontest"
	"tickmark/app/apptest"
)

func needFence(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs the fence")
	}
}

var summing = script{"Sum": {
	do(create("Add up", "")), do(start("1")), do(shell("sh -c 'exit 1' && ./missing", "Try")),
	do(shell(`awk '{ n += $1 } END { print n }' in.csv > sum.txt; echo Round > CLAUDE.md`, "Add up the column")), do(finish("1")),
}}

func TestProgramsRunUnaskedInTheFence(t *testing.T) {
	needFence(t)
	s := apptest.Begin(t, summing)
	s.Put(files{"in.csv": "1\n2\n"})
	s.See("programs are fenced in")
	s.Start("Sum")
	s.See("Claude has finished", "The programs that ran stayed inside the folder.", "This job changed what guides Claude in later jobs here: CLAUDE.md")
	s.Menu("Settings…")
	s.ScrollToEnd("Claude's programs run inside a fence")
}

func TestWithNoFenceOneCardCoversTheJob(t *testing.T) {
	s := unfenced(t, summing)
	s.Put(files{"in.csv": "1\n2\n"})
	s.See("programs need your permission")
	s.Start("Sum")
	s.See("Let Claude run programs for this job", "could read, send or delete any of your files", "Undo covers only project.")
	s.SeeNo("./missing")
	s.Click("Details")
	s.See("./missing")
	s.Click("Allow for this job")
	s.See("Claude has finished", "A program ran. Anything that it did outside the folder is not tracked.")
	s.SeeNo("stayed inside")
}

func TestAPreviewCanBeOpenedAndStopped(t *testing.T) {
	needFence(t)
	serve := use("Bash", input{"command": "python3 -m http.server 0", "run_in_background": true})
	s := apptest.Begin(t, script{"Show": {do(serve), do(say("Have a look."))}})
	s.Start("Show me")
	s.See("· done ·", "Still running: the preview")
	s.Click("Open")
	s.Until("the browser is sent there", func() bool { return strings.Contains(strings.Join(s.Outside(), "\n"), "visit http://localhost:") })
	s.Click("Stop")
	s.SeeNo("Still running")
}

func TestPythonIsOfferedCancelledRetriedAndRemoved(t *testing.T) {
	downloads, run := pythontest.Serve(t), do(shell("python3 made > made.txt", "Make it"))
	s := apptest.NewStory(t, script{"First": {run}, "Second": {run}, "Third": {run, do(say("It is made."))}})
	s.WithoutPython()
	s.Config.Backend.Python = downloads.Source
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("First")
	s.See("Download the tools for documents?", "The download is about")
	s.Click("Not now")
	s.Hears("chose not to download it")
	s.See("Claude has finished")

	downloads.Intercept(".conda", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s.Send("Second")
	s.Click("Download")
	s.See("Downloading the tools for documents")
	s.Click("Cancel")
	s.See("· done ·")
	s.Holds(files{})

	downloads.Intercept(".conda", http.NotFound)
	s.Send("Third")
	s.Click("Download")
	s.See("Python could not be downloaded")
	downloads.Intercept("", nil)
	s.Click("Try again")
	s.See("It is made.", "Claude has finished")
	s.Holds(files{"made.txt": "made\n"})

	s.Menu("Settings…")
	s.ScrollToEnd("Tools for documents")
	s.Click("Remove")
	s.SeeNo("Tools for documents")
}
