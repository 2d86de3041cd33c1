package textlayout

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// pen turns marks into canvas objects, which go into the view or into the spot that the mark belongs to.
type pen struct {
	*View
	spot *spot
	// end is where the last text ended.
	end float32
}

func (v *View) draw() {
	v.objects = v.objects[:0]
	v.texts.used, v.boxes.used, v.icons.used, v.images.used, v.spots.used = 0, 0, 0, 0, 0
	p := pen{View: v}
	for _, i := range v.drawn {
		p.mark(v.drawing.marks[i])
	}
	for _, idle := range v.images.all[v.images.used:] {
		idle.Image = nil
	}
	canvas.Refresh(v.whole)
}

func (p *pen) mark(m mark) {
	if p.spot != nil && p.spot.stop != m.stop {
		p.spot = nil
	}
	switch m.kind {
	case spotMark:
		p.open(m.stop, m.Rect, m.paint)
	case boxMark:
		p.box(m.Rect, m.paint)
	case textMark:
		p.text(m)
	case iconMark:
		icon := p.icons.next()
		if *icon == nil {
			*icon = kit.NewIcon()
		}
		(*icon).Set(m.shape, m.ink)
		p.put(*icon, m.Rect)
		(*icon).Rearrange() // The theme may have changed while the cell was off screen.
	case imageMark:
		picture := p.images.next()
		picture.Image = m.image
		p.put(picture, m.Rect)
		picture.Refresh()
	}
}

func (p *pen) open(stop int, r Rect, paint Paint) {
	p.spot = p.spots.next()
	p.spot.reset(p.View, stop, r, paint)
	p.objects = append(p.objects, p.spot)
}

func (p *pen) origin() fyne.Position {
	if p.spot == nil {
		return fyne.Position{}
	}
	return p.spot.Position()
}

func (p *pen) put(object fyne.CanvasObject, r Rect) {
	object.Move(fyne.NewPos(r.X, r.Y).Subtract(p.origin()))
	object.Resize(fyne.NewSize(r.W, r.H))
	if p.spot == nil {
		p.objects = append(p.objects, object)
	} else {
		p.spot.objects = append(p.spot.objects, object)
	}
}

func (p *pen) box(r Rect, paint Paint) {
	box := p.boxes.next()
	applyPaint(box, paint)
	p.put(box, r)
}

func (p *pen) text(m mark) {
	text := p.texts.next()
	text.Text, text.TextSize, text.TextStyle, text.Color = m.text, m.style.Size, m.style.Font, m.style.Color
	if m.done != "" && m.stop == p.done {
		text.Text = m.done
	}
	size := text.MinSize()
	r := Rect{m.X, m.Y + look.Px((m.H-size.Height)/2), size.Width, size.Height}
	if m.joined {
		r.X = p.end
	} else if m.W > 0 {
		r.X += look.Px((m.W - size.Width) / 2)
	}
	p.end = r.X + r.W
	around := Rect{r.X - 2, m.Y + 1, r.W + 4, m.H - 2}
	if m.link {
		p.open(m.stop, around, Rounded(m.style.Tint, 4))
	} else if m.style.Tint != nil {
		p.box(around, Rounded(m.style.Tint, 4))
	}
	p.put(text, r)
	if m.style.Struck {
		p.box(Rect{r.X, r.Y + look.Px(r.H*0.55), r.W, 1}, Paint{Fill: m.style.Color})
	}
	if m.style.Underlined {
		p.box(Rect{r.X, r.Y + look.Px(r.H*0.9), r.W, 1}, Paint{Fill: m.style.Color})
	}
}
