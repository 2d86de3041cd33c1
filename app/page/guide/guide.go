// Package guide shows the pages of the docs that are for those who use the window.
package guide

import (
	"io/fs"

	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/widgets/markdown"
	"tickmark/widgets/show"
)

// Start is the first page.
const Start = "guide.md"

// Open shows a page, which is part of the program. Its links lead to the others.
func Open(window ui.Window, docs fs.FS, page string) {
	text, err := fs.ReadFile(docs, "docs/"+page)
	if err != nil {
		window.Sheets.Problem(err)
		return
	}
	var back func()
	if page != Start {
		back = func() { Open(window, docs, Start) }
	}
	sheet := present.Guide(string(text), back)
	window.Sheets.Open(func() show.Sheet { return sheet }).OnLink = func(address string) {
		if file := markdown.FilePath(address); file == "" {
			window.Desktop.OpenURL(address)
		} else {
			Open(window, docs, file)
		}
	}
}
