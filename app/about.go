package app

import (
	"fmt"
	"runtime"
	"strings"

	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

func (a *App) showAbout() {
	diagnostics := a.closing(words.T("Copy diagnostics"), a.copyDiagnostics)
	diagnostics.Primary = false
	a.sheet.show(widgets.SheetValue{
		Title: appName + " " + a.config.Version,
		Text: append(paragraphs(words.T("A live checklist for Claude Code, in which every tick shows what was done and can be taken back.")),
			smallPrint(words.T("Free software under the MIT licence. It is not made or endorsed by Anthropic."))...),
		Left: []widgets.Action{diagnostics}, Right: []widgets.Action{a.closing(words.T("Close"), nil)},
	})
}

// copyDiagnostics copies versions and the end of the log, which holds no prompts, contents or secrets.
func (a *App) copyDiagnostics() {
	ready := a.sup.Readiness()
	fetch(a, func() (string, error) {
		lines := []string{
			fmt.Sprintf("%s %s, %s, %s/%s", appName, a.config.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH),
			fmt.Sprintf("Claude Code %q, found: %t, signed in: %t", ready.Version, ready.Checked && ready.Err == nil, ready.SignedIn),
		}
		if a.config.Log != nil {
			lines = append(lines, a.config.Log.Tail(100)...)
		}
		return strings.ReplaceAll(strings.Join(lines, "\n"), a.config.Supervisor.Home, "~"), nil
	}, func(text string, _ error) {
		a.copyText(text)
		a.inform(words.T("The diagnostics are copied"),
			paragraphs(words.T("Paste them into your report. They hold versions and recent log lines, but nothing that you typed and nothing from your files."))...)
	})
}

func (a *App) crashCard(dismiss func()) widgets.NoticeValue {
	report := a.config.Log.Crash
	return widgets.NoticeValue{
		Key: "crash", Tone: look.ToneAttention, Title: words.T("Tickmark closed unexpectedly last time"),
		Text: paragraphs(words.T("Your jobs and files are safe. What went wrong is written down here:")), Code: report,
		Left:  buttons(button(words.T("Show the file"), func() { a.open(a.config.System.Reveal, report) })),
		Right: buttons(button(words.T("Close"), dismiss)),
	}
}
