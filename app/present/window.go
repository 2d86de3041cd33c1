package present

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"tickmark/app/instance"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// AppName is never translated.
const AppName = "Tickmark"

// WindowTitle gives the count of the job on screen, and that of all asks that wait.
func WindowTitle(counts tracker.Counts, asks int) string {
	title := AppName
	if counts.Total > 0 {
		title = words.T("%d of %d", counts.Done, counts.Total) + " · " + title
	}
	if asks > 0 {
		title = fmt.Sprintf("(%d) %s", asks, title)
	}
	return title
}

// MenuActions are what the items of the menus do.
type MenuActions struct {
	NewJob, Open, Export, Settings, Quit                      func()
	GoToAsk, Write, Stop, Options, OpenFolder, Rename, Delete func()
	Search, Tasks, WatchSample, CopyDiagnostics, About, Guide func()
	Instructions, DoAgain, MoreFolders, Connectors            func()
	ShowTab                                                   func(Tab)
}

// MenuBar holds every shortcut, since a focused text box swallows those of the canvas.
func MenuBar(do MenuActions) []show.Menu {
	item := func(label, key string, do func()) show.MenuItem { return show.MenuItem{Label: label, Key: key, Do: do} }
	quit, about := show.MenuItem{Label: words.T("Quit"), Key: "Q", Quit: true, Do: do.Quit}, item(words.T("About"), "", do.About)
	switch runtime.GOOS {
	case "windows":
		quit.Label, quit.Key = words.T("Exit"), ""
	case "darwin":
		about.Label = "About" // Only under this label does Fyne give it the app menu's own About item.
	}
	view := []show.MenuItem{item(words.T("Search"), "F", do.Search), item(words.T("Tasks"), "T", do.Tasks), {}}
	for i, name := range Tabs() {
		view = append(view, item(name, fmt.Sprint(i+1), func() { do.ShowTab(Tab(i)) }))
	}
	return []show.Menu{
		{Title: words.T("File"), Items: []show.MenuItem{
			item(words.T("New job"), "N", do.NewJob), item(words.T("Open…"), "O", do.Open), item(words.T("Export…"), "E", do.Export),
			{}, item(words.T("Instructions…"), "I", do.Instructions), item(words.T("Settings…"), ",", do.Settings), {}, quit,
		}},
		{Title: words.T("Job"), Items: []show.MenuItem{
			item(words.T("Go to what needs me"), "J", do.GoToAsk), item(words.T("Write to Claude"), "L", do.Write), item(words.T("Stop"), ".", do.Stop),
			{}, item(words.T("Do this again…"), "G", do.DoAgain), item(words.T("Options…"), "", do.Options),
			item(words.T("More folders…"), "", do.MoreFolders), item(words.T("Connectors…"), "", do.Connectors), item(words.T("Open folder"), "", do.OpenFolder),
			item(words.T("Rename…"), "R", do.Rename), item(words.T("Delete…"), "D", do.Delete),
		}},
		{Title: words.T("View"), Items: view},
		{Title: words.T("Help"), Items: []show.MenuItem{
			item(words.T("Guide"), "", do.Guide), item(words.T("Watch a sample job"), "", do.WatchSample), item(words.T("Copy diagnostics"), "", do.CopyDiagnostics), about,
		}},
	}
}

// NeedsJob is for a menu item that was chosen with no job to act on.
func NeedsJob() show.Sheet {
	return inform(words.T("Open a job first"), paragraphs(words.T("Pick one of your jobs from the list at the left."))...)
}

// NotInFolder is for a link to a file elsewhere, which is not opened.
func NotInFolder(path string) show.Sheet {
	return inform(words.T("That file is not in this job's folder"), paragraphs(path)...)
}

// NotViewable is for a file of a saved conversation.
func NotViewable() show.Sheet {
	return inform(words.T("A saved conversation holds no files"), paragraphs(words.T("In a job of your own, this shows what changed in the file."))...)
}

// ConfirmQuit asks before quitting stops some jobs.
func ConfirmQuit(working int, quit func()) show.Sheet {
	return confirm(words.N("%d job is still at work", "%d jobs are still at work", working),
		words.T("Quitting stops Claude. What was done so far is kept, and you can continue later."), words.T("Stop and quit"), quit)
}

// About says what the app is.
func About(version string, copyDiagnostics func()) show.Sheet {
	sheet := inform(AppName+" "+version, append(
		paragraphs(words.T("A live checklist for Claude Code, in which every tick shows what was done and can be taken back.")),
		smallPrint(words.T("Free software under the MIT licence. It is not made or endorsed by Anthropic."))...)...)
	sheet.Left = []show.Action{{Label: words.T("Copy diagnostics"), Do: copyDiagnostics}}
	return sheet
}

// picturesAndPlaces matches a picture of the docs, and the place in a page that a link leads to.
var picturesAndPlaces = regexp.MustCompile(`(?m)^!\[.*$|(\.md)#[\w-]+`)

// Guide shows a page of the docs, without its pictures of the window. Back may be nil.
func Guide(page string, back func()) show.Sheet {
	title, text, _ := strings.Cut(strings.TrimPrefix(page, "# "), "\n")
	sheet := inform(title)
	sheet.Wide, sheet.List = true, &show.Rows{}
	sheet.List.Add(show.ClaudeRow{Markdown: picturesAndPlaces.ReplaceAllString(text, "$1"), Bare: true})
	if back != nil {
		sheet.Left = []show.Action{{Label: words.T("Back"), Do: back}}
	}
	return sheet
}

// DiagnosticsCopied says what the diagnostics hold.
func DiagnosticsCopied() show.Sheet {
	return inform(words.T("The diagnostics are copied"),
		paragraphs(words.T("Paste them into your report. They hold versions and recent log lines, but nothing that you typed and nothing from your files."))...)
}

// NoWindow is for a computer without OpenGL.
func NoWindow() (title, text string) {
	return words.T("Tickmark cannot open its window"),
		words.T("It needs a screen with OpenGL graphics, which some virtual machines and remote desktops lack. Updating the graphics driver often helps. Your files and your history are safe.")
}

// Refusal says why the app cannot start on a data folder. Its Code is the file or folder at fault.
func Refusal(cause error, data string, reveal func(path string), quit func()) show.Notice {
	title, text, path := refusal(cause, data)
	notice := show.Notice{
		Tone: show.ToneRemoved, Title: title, Text: paragraphs(text), Code: path, Details: cause.Error(), Right: buttons(primary(words.T("Quit"), quit)),
	}
	if path != "" {
		notice.Left = buttons(button(words.T("Show in folder"), func() { reveal(path) }))
	}
	return notice
}

// refusal words a cause, and names the file or folder at fault. People delete what they are shown, so
// that is the history only if the history is to blame.
func refusal(cause error, data string) (title, text, path string) {
	title, text, _ = Problem(cause)
	switch {
	case errors.Is(cause, history.ErrDamaged), errors.Is(cause, history.ErrNewer):
		return title, text, filepath.Join(data, history.FileName)
	case errors.Is(cause, checkpoint.ErrDamaged):
		return words.T("Tickmark's saved copies are damaged"),
			words.T("They have been left untouched, and your folders are safe. Move this folder elsewhere to start without them."), filepath.Join(data, "checkpoints")
	case errors.Is(cause, instance.ErrNoAnswer):
		return words.T("Tickmark is already open, but does not answer"), words.T("Wait a moment, or close it, and then try again."), ""
	case errors.Is(cause, checkpoint.ErrNewerFormat), errors.Is(cause, history.ErrFull), paths.DiskFull(cause):
		return title, text, ""
	}
	return words.T("Tickmark cannot open its history"), words.T("It has to be able to read and write this folder. Nothing in it has been changed."), data
}
