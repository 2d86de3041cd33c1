package app

import (
	"fyne.io/fyne/v2"

	"tickmark/app/prefs"
	"tickmark/app/present"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words/toolkit"
)

// buildFrame makes the shell and the menus, around the widgets that the pages have now.
func (a *App) buildFrame() {
	a.shell = widgets.NewShell(a.sidebar.View)
	a.shell.SetWidths(a.styled.Sidebar, a.styled.Side)
	a.shell.OnWidthsChanged = func(sidebar, side float32) {
		a.prefs.Update(func(p *prefs.Preferences) { p.Sidebar, p.Side = sidebar, side })
	}
	a.window.SetMainMenu(a.mainMenu())
	a.window.SetContent(a.shell)
	a.window.Canvas().SetOnTypedKey(a.strayKey)
	a.turnPage()
}

func (a *App) applyTheme() {
	variant := map[string]look.Variant{"light": look.Light, "dark": look.Dark}[a.styled.Theme]
	a.config.Toolkit.Settings().SetTheme(look.New(variant, a.styled.TextScale))
}

// drawFrame keeps the window's look, language, page and title up to date.
func (a *App) drawFrame() {
	if a.shell == nil {
		return
	}
	was := a.styled
	if a.styled = a.prefs.Get(); a.styled.Theme != was.Theme || a.styled.TextScale != was.TextScale {
		a.applyTheme()
	}
	if a.styled.Language != was.Language {
		toolkit.Use(a.styled.Language)
		a.sidebar.Build()
		a.newJob.Build()
		a.job.Build()
		a.buildFrame()
	}
	if a.framed != a.job.Turns() {
		a.turnPage()
	}
	var content fyne.CanvasObject = a.shell
	if viewer := a.job.Viewer(); viewer != nil {
		content = viewer.View
	}
	if content != a.window.Content() {
		a.window.Canvas().Unfocus()
		a.window.SetContent(content)
	}
	var counts tracker.Counts
	if view := a.job.Shown(); view != nil {
		counts = view.Counts
	}
	asks := 0
	for _, live := range a.backend.Jobs.Jobs().Live {
		asks += len(live.Asks)
	}
	if title := present.WindowTitle(counts, asks); title != a.window.Title() {
		a.window.SetTitle(title)
	}
}

// turnPage puts the new-job page or the open job in the window.
func (a *App) turnPage() {
	if a.framed = a.job.Turns(); a.job.Shown() == nil {
		a.shell.SetPages(a.newJob.View, nil)
	} else {
		a.shell.SetPages(a.job.View, a.job.Details.View)
	}
	a.shell.ShowSide(false)
}

// strayKey takes a key that nothing has the focus for, as after a click on a button.
func (a *App) strayKey(event *fyne.KeyEvent) {
	if viewer := a.job.Viewer(); viewer != nil {
		viewer.View.CatchKey(event.Name)
	}
}

// fitScreen shrinks a window that the screen has no room for, with its title bar.
func (a *App) fitScreen(size fyne.Size) {
	const titleBar = 32
	width, height := a.config.System.WorkArea()
	scale := a.window.Canvas().Scale()
	if fitting := size.Min(fyne.NewSize(float32(width)/scale, float32(height)/scale-titleBar)); width > 0 && fitting != size {
		a.window.Resize(fitting)
		a.window.CenterOnScreen()
	}
}
