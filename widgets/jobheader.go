package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// jobHeader is a job's name, folder and buttons. When the buttons would squeeze the name, they move
// down beside the folder.
type jobHeader struct {
	kit.Base
	title, folder *kit.Text
	pill          *kit.Pill
	actions       *actionRow
}

func newJobHeader() *jobHeader {
	h := &jobHeader{
		title:   kit.NewText("", kit.Style{Size: look.SizeTitle, Bold: true}),
		folder:  kit.NewText("", styleDetail),
		pill:    kit.NewPill("", look.ToneAccent),
		actions: newActionRow(),
	}
	h.Init(h, h.title, h.pill, h.folder, h.actions.flow)
	return h
}

func (h *jobHeader) pillWidth() float32 {
	if !h.pill.Visible() {
		return 0
	}
	return h.pill.MinSize().Width + gap
}

func (h *jobHeader) stacked(width float32) bool {
	buttons := h.actions.flow.Width()
	return buttons > 0 && width-buttons-gap-h.pillWidth() < min(h.title.Width(), look.Scaled(190))
}

func (h *jobHeader) HeightFor(width float32) float32 {
	if h.stacked(width) {
		return look.SizeTitle.LineHeight() + 4 + h.actions.flow.HeightFor(width)
	}
	return look.SizeTitle.LineHeight() + 1 + detailLine()
}

func (h *jobHeader) Arrange(size fyne.Size) {
	line, buttons := look.SizeTitle.LineHeight(), min(h.actions.flow.Width(), size.Width)
	height := h.actions.flow.HeightFor(buttons)
	beside := size.Width - buttons - gap
	titleRoom, buttonsTop, folderTop := beside, (size.Height-height)/2+1, line+1
	if h.stacked(size.Width) {
		titleRoom, buttonsTop = size.Width, line+4
		folderTop = buttonsTop + (kit.ButtonHeight()-detailLine())/2
	}
	title, pill := min(h.title.Width(), titleRoom-h.pillWidth()), h.pill.MinSize()
	kit.Place(h.title, 0, -1, title, line)
	kit.Place(h.pill, title+gap, (line-pill.Height)/2, pill.Width, pill.Height)
	kit.ShowIf(h.folder, beside >= 40)
	kit.Place(h.folder, 0, folderTop, beside, detailLine())
	kit.Place(h.actions.flow, size.Width-buttons, buttonsTop, buttons, height)
}
