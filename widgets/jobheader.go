package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// jobHeader is a job's name, folder and buttons. When the buttons would leave too little of the name, they
// move down beside the folder.
type jobHeader struct {
	kit.Base
	title, folder *kit.Text
	pill          *kit.Pill
	actions       *actionRow
}

func newJobHeader() *jobHeader {
	h := &jobHeader{
		title:   kit.NewText("", kit.Style{}),
		folder:  kit.NewText("", styleDetail),
		pill:    kit.NewPill("", show.ToneAccent),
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

func (h *jobHeader) setTitle(title string, short bool) {
	style := kit.Style{Size: look.SizeTitle, Bold: true}
	if short {
		style.Size = look.SizeHeading
	}
	h.title.Set(title, style)
}

func (h *jobHeader) stacked(width float32) bool {
	buttons, name := h.actions.flow.Width(), min(h.title.Width(), look.Scaled(110))
	return buttons > 0 && width-buttons-gap-h.pillWidth() < name
}

// titleSize returns the size of the name in a header of some width.
func (h *jobHeader) titleSize(width float32) fyne.Size {
	if !h.stacked(width) {
		width -= withGap(h.actions.flow.Width())
	}
	width -= h.pillWidth()
	return fyne.NewSize(width, h.title.HeightFor(width))
}

func (h *jobHeader) HeightFor(width float32) float32 {
	title := h.titleSize(width).Height
	if h.stacked(width) {
		return title + 4 + h.actions.flow.HeightFor(width)
	}
	return title + 1 + detailLine()
}

func (h *jobHeader) Arrange(size fyne.Size) {
	title, pill, buttons := h.titleSize(size.Width), h.pill.MinSize(), min(h.actions.flow.Width(), size.Width)
	height := h.actions.flow.HeightFor(buttons)
	beside := size.Width - buttons - gap
	buttonsTop, folderTop := (size.Height-height)/2+1, title.Height+1
	if h.stacked(size.Width) {
		buttonsTop = title.Height + 4
		folderTop = buttonsTop + (kit.ButtonHeight()-detailLine())/2
	}
	kit.Place(h.title, 0, -1, title.Width, title.Height)
	kit.Place(h.pill, min(title.Width, h.title.Width())+gap, (title.Height-pill.Height)/2, pill.Width, pill.Height)
	kit.ShowIf(h.folder, beside >= 40)
	kit.Place(h.folder, 0, folderTop, beside, detailLine())
	kit.Place(h.actions.flow, size.Width-buttons, buttonsTop, buttons, height)
}
