package jobpage

import (
	"path"
	"path/filepath"
	"slices"

	"tickmark/app/page/viewer"
	"tickmark/app/present"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/widgets/markdown"
)

// showTask turns the right pane to a task, and keeps it there.
func (p *Page) showTask(key tracker.Key) {
	p.source().state.Update(func(v *visitState) { v.pinned = key })
	p.ShowTab(present.TabTask)
}

// follow opens a link in what Claude wrote: a web page, or a file of the job's folder.
func (p *Page) follow(address string) {
	file := markdown.FilePath(address)
	if file == "" {
		p.Desktop.OpenURL(address)
		return
	}
	whole := filepath.Clean(file)
	if !filepath.IsAbs(whole) && !path.IsAbs(file) {
		whole = filepath.Join(p.Shown().Folder, file)
	}
	if name, inside := p.Shown().Folders().Name(whole); inside {
		file = name
	}
	switch file = path.Clean(file); {
	case p.viewable(file):
		p.view(viewer.Target{Path: file})
	case p.Actions().Own && filepath.IsLocal(filepath.FromSlash(file)):
		p.Actions().Open(file)
	default:
		p.Sheets.Show(present.NotInFolder(file))
	}
}

func (p *Page) showPassage(found history.Passage, query history.Query) {
	line := p.thread.LineOf(found.Entry)
	if found.Task != 0 {
		p.showTask(found.Task)
		line = slices.Index(p.thread.Lines, present.KindTask.At(int(found.Task)))
	}
	p.View.Thread.SelectIn(line, query.In)
	switch {
	case found.Path != "":
		p.Details.Select(p.Details.RowOf(found.Path), query.In)
	case found.Task != 0 && found.Text != p.Shown().Task(found.Task).Subject:
		p.Details.Select(present.AboutTask, query.In)
	case line < 0:
		p.ShowTab(present.TabConversation)
		p.Details.Select(present.KindEntry.At(found.Entry), query.In)
	default:
		return
	}
	p.ShowDetails()
}
