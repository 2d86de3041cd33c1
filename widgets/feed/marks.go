package feed

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

const (
	markRing = `<circle cx="10" cy="10" r="8.2" stroke-width="1.6"/>`
	markDisc = `<circle cx="10" cy="10" r="9" fill="%[1]s" stroke="none"/>`
)

var marks = [...]struct {
	name, svg string
	ink       fyne.ThemeColorName
}{
	show.MarkNone:    {},
	show.MarkPending: {"pending", markRing, look.Quiet},
	show.MarkBlocked: {"blocked",
		`<circle cx="10" cy="10" r="8.2" stroke-linecap="butt" stroke-dasharray="2.86,2.86"/>`, look.Quiet},
	show.MarkInProgress: {"in-progress",
		`<circle cx="10" cy="10" r="8" stroke-width="2"/><path d="M10 5A5 5 0 0 1 10 15z" fill="%[1]s" stroke="none"/>`,
		look.Accent},
	show.MarkDone: {"done",
		markDisc + `<path d="M6 10.3l2.8 2.8L14.2 7.4" stroke="%[2]s" stroke-width="2"/>`, look.Accent},
	show.MarkNeverFinished: {"never-finished",
		markDisc + `<path d="M10 5.7v5.1" stroke="%[2]s" stroke-width="2"/><circle cx="10" cy="14" r="1.2" fill="%[2]s" stroke="none"/>`,
		look.Attention},
	show.MarkDropped: {"dropped", markRing + `<path d="M4.5 15.5l11-11"/>`, look.Quiet},
	show.MarkUndone: {"undone",
		`<path d="M3.2 7.2A7.4 7.4 0 1 1 2.9 12"/><path d="M2.6 2.8v4.7h4.7"/>`, look.Quiet},
	show.MarkPartlyUndone: {"partly-undone",
		`<path d="M3.2 7.2A7.4 7.4 0 1 1 2.9 12"/><path d="M2.6 2.8v4.7h4.7"/><path d="M7.4 10.6l2 2l3.8-4"/>`, look.Quiet},
	show.MarkRequested: {"requested", markRing + `<path d="M10 5.5V10l3 2"/>`, look.Accent},
	show.MarkApart:     {"apart", `<circle cx="10" cy="10" r="3" fill="%[1]s" stroke="none"/>`, look.Quiet},
	show.MarkAdd:       {"add", `<path d="M10 4.5v11M4.5 10h11"/>`, look.Accent},
}

func (c *cell) drawMark(m show.Mark, x, y float32) {
	c.onto.Icon(x, y, kit.Shape{Name: marks[m].name, SVG: marks[m].svg}, marks[m].ink, "")
}
