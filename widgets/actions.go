package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

type buttonPool struct {
	pool[*kit.Button]
	wary bool
}

// show returns a button for each action, of the given kind unless it is primary.
func (p *buttonPool) show(actions []show.Action, kind kit.Kind) []fyne.CanvasObject {
	// Fyne remembers a widget for a while after it has left the screen, and so all that its callback holds.
	for _, dropped := range p.pool[min(len(actions), len(p.pool)):] {
		dropped.OnTapped = nil
	}
	create := func() *kit.Button { return kit.NewButton("", kind, nil) }
	return p.fill(len(actions), create, func(i int, b *kit.Button) {
		action := actions[i]
		if action.Primary {
			b.Set(action.Label, kit.Primary)
		} else {
			b.Set(action.Label, kind)
		}
		b.SetDisabled(action.Disabled)
		b.OnTapped, b.Wary = action.Do, p.wary
	})
}

// actionRow is a wrapping row of buttons, some at the left and some at the right.
type actionRow struct {
	flow        *kit.Flow
	left, right buttonPool
}

func newActionRow() *actionRow { return &actionRow{flow: kit.NewFlow(gap)} }

func (r *actionRow) set(left, right []show.Action) {
	r.flow.Set(r.left.show(left, kit.Plain), r.right.show(right, kit.Plain))
}

// offerRow is a line of text that leads some buttons.
type offerRow struct {
	flow    *kit.Flow
	text    *kit.Text
	buttons buttonPool
}

func newOfferRow() *offerRow {
	r := &offerRow{flow: kit.NewFlow(gap), text: kit.NewText("", kit.Style{})}
	r.set(show.Offer{})
	return r
}

func (r *offerRow) set(value show.Offer) {
	r.text.SetText(value.Text)
	r.flow.Set(append([]fyne.CanvasObject{r.text}, r.buttons.show(value.Actions, kit.Plain)...), nil)
	kit.ShowIf(r.flow, value.Text != "")
}

// choicePool keeps the drop-downs of a row.
type choicePool struct{ pool[*kit.Choice] }

func (p *choicePool) show(values []show.Choice) []fyne.CanvasObject {
	create := func() *kit.Choice { return kit.NewChoice(kit.Light) }
	return p.fill(len(values), create, func(i int, c *kit.Choice) { setChoice(c, values[i]) })
}

func setChoice(w *kit.Choice, value show.Choice) {
	w.Set(value.Options, value.Selected, value.Label)
	w.OnChosen = value.OnChosen
	kit.ShowIf(w, len(value.Options) > 0)
}

func call(f func()) {
	if f != nil {
		f()
	}
}

func callWith[T any](f func(T), arg T) {
	if f != nil {
		f(arg)
	}
}
