package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

type taskRow struct {
	rowFrame
	value         show.TaskRow
	icon          *kit.Icon
	title, detail *kit.Text
	pill          *kit.Pill
}

func newTaskRow(list *rowList) *taskRow {
	r := &taskRow{
		icon:   kit.NewIcon(),
		title:  kit.NewText("", kit.Style{}),
		detail: kit.NewText("", styleDetail),
		pill:   kit.NewPill("", show.ToneNeutral),
	}
	r.initRow(r, list, r.icon, r.title, r.detail, r.pill)
	return r
}

func (r *taskRow) set(value show.TaskRow) {
	if value != r.value {
		r.value = value
		r.Changed()
	}
}

func (r *taskRow) titleStyle() kit.Style {
	switch v := r.value; {
	case v.Kind == show.RowHeading:
		return styleGroupTitle
	case v.Kind == show.RowLink:
		return kit.Style{Color: look.Accent}
	case v.Mark == show.MarkInProgress:
		return styleStrong
	case v.Mark == show.MarkDropped, v.Mark == show.MarkUndone:
		return kit.Style{Color: look.Quiet}
	}
	return kit.Style{}
}

func (r *taskRow) Arrange(size fyne.Size) {
	v := r.value
	r.title.Set(v.Title, r.titleStyle())
	r.detail.SetText(v.Detail)
	r.pill.Set(v.Pill, v.PillTone)
	if v.Kind == show.RowLink {
		r.icon.Set(shapePlus, look.Accent)
	} else {
		drawMark(v.Mark, r.icon)
	}

	r.placeFace(look.AccentTint, size.Width, size.Height)
	icon := kit.IconSize()
	kit.Place(r.icon, gap, (size.Height-icon)/2, icon, icon)
	left, right := 2*gap+icon, size.Width-gap
	if r.pill.Visible() {
		pill := r.pill.MinSize()
		pill.Width = min(pill.Width, (right-left)/2)
		kit.Place(r.pill, right-pill.Width, (size.Height-pill.Height+1)/2, pill.Width, pill.Height)
		right -= pill.Width + gap
	}
	top := (size.Height - bodyLine()) / 2
	switch {
	case v.Kind == show.RowHeading:
		left, top = gap, size.Height-bodyLine()-4
	case v.Detail != "":
		top = (size.Height - bodyLine() - detailLine() + 1) / 2
	}
	kit.Place(r.title, left, top, right-left, bodyLine())
	kit.Place(r.detail, left, top+bodyLine()-1, right-left, detailLine())
}
