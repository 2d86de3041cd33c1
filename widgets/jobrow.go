package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

const jobTextInset = 8

// jobRow is a job or a group's title in the sidebar.
type jobRow struct {
	rowFrame
	title, detail *kit.Text
}

func newJobRow(list *rowList) *jobRow {
	r := &jobRow{title: kit.NewText("", kit.Style{}), detail: kit.NewText("", styleDetail)}
	r.initRow(r, list, r.title, r.detail)
	return r
}

func (r *jobRow) set(value show.JobRow, role rowRole) {
	var style kit.Style
	if role == roleHeading {
		style = styleGroupTitle
	}
	r.title.Set(value.Title, style)
	kit.ShowIf(r.detail, role != roleHeading)
	r.detail.Set(value.Detail, inTone(styleDetail, value.Tone))
}

func (r *jobRow) Arrange(size fyne.Size) {
	const spacing = 3
	height, width := size.Height-spacing, size.Width-2*jobTextInset
	r.placeFace(look.Background, size.Width, height)
	if r.state.role == roleHeading {
		kit.Place(r.title, jobTextInset, size.Height-detailLine()-5, width, detailLine())
		return
	}
	top := (height - bodyLine() - detailLine()) / 2
	kit.Place(r.title, jobTextInset, top, width, bodyLine())
	kit.Place(r.detail, jobTextInset, top+bodyLine(), width, detailLine())
}
