package app

import (
	"fmt"
	"runtime"
	"strings"

	"tickmark/app/present"
	"tickmark/app/ui"
)

// copyDiagnostics copies versions and the end of the log, which holds no prompts, contents or secrets.
func (a *App) copyDiagnostics() {
	ready := a.backend.Claude.Readiness()
	ui.Fetch(a.ui.Loop, func() (string, error) {
		lines := []string{
			fmt.Sprintf("%s %s, %s, %s/%s", present.AppName, a.config.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH),
			fmt.Sprintf("Claude Code %q, found: %t, signed in: %t", ready.Version, ready.Checked && ready.Err == nil, ready.SignedIn),
		}
		if a.config.Log != nil {
			lines = append(lines, a.config.Log.Tail(100)...)
		}
		return strings.ReplaceAll(strings.Join(lines, "\n"), a.config.Backend.Home, "~"), nil
	}, func(text string, _ error) {
		a.ui.Desktop.Copy(text)
		a.ui.Sheets.Show(present.DiagnosticsCopied())
	})
}
