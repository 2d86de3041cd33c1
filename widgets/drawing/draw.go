package drawing

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// draw turns the marks that are on screen into canvas objects.
func (v *View) draw() {
	v.objects = v.objects[:0]
	v.texts.used, v.boxes.used, v.icons.used, v.images.used = 0, 0, 0, 0
	for _, seen := range v.drawn {
		switch m := &v.Drawing.marks[seen.mark]; m.kind {
		case spotMark:
			v.spot(m.spot)
		case boxMark:
			v.box(m.Rect, m.paint)
		case textMark:
			for line := seen.first; line <= seen.last; line++ {
				v.line(m, line)
			}
		case iconMark:
			v.icon(m)
		case imageMark:
			v.image(m)
		}
	}
	if v.state.Focused > 0 && v.state.Focused <= len(v.Drawing.spots) {
		spot := v.Drawing.spots[v.state.Focused-1]
		for _, area := range spot.areas(v.top, v.bottom) {
			v.box(area, Paint{Stroke: look.Color(look.Accent), Radius: spot.Paint.Radius}).StrokeWidth = 2
		}
	}
	for _, idle := range v.images.all[v.images.used:] {
		idle.Image = nil
	}
	canvas.Refresh(v)
}

func (v *View) put(object fyne.CanvasObject, r Rect) {
	object.Move(fyne.NewPos(r.X, r.Y))
	object.Resize(fyne.NewSize(r.W, r.H))
	v.objects = append(v.objects, object)
}

func (v *View) box(r Rect, paint Paint) *canvas.Rectangle {
	box := v.boxes.next()
	box.FillColor, box.StrokeColor, box.StrokeWidth, box.CornerRadius = paint.Fill, paint.Stroke, 0, paint.Radius
	if paint.Stroke != nil {
		box.StrokeWidth = 1
	}
	v.put(box, r)
	return box
}

func (v *View) spot(number int) {
	spot := v.Drawing.spots[number-1]
	if spot.Paint.Fill != nil || spot.Paint.Stroke != nil {
		v.box(spot.Rect, spot.Paint)
	}
	if number == v.state.Hovered && (!spot.On || spot.Role != RoleItem) {
		for _, area := range spot.areas(v.top, v.bottom) {
			v.box(area, Rounded(look.Color(look.Hover), spot.Paint.Radius))
		}
	}
}

func (v *View) icon(m *mark) {
	icon := v.icons.next()
	if *icon == nil {
		*icon = kit.NewIcon()
	}
	(*icon).Set(m.shape, m.ink)
	v.put(*icon, m.Rect)
	(*icon).Rearrange() // The theme may have changed while the view was off screen.
}

func (v *View) image(m *mark) {
	picture := v.images.next()
	changed := picture.Image != m.image
	// Any other mode would scale it here, on the UI thread.
	picture.Image, picture.ScaleMode = m.image, canvas.ImageScaleFastest
	if v.put(picture, m.Rect); changed {
		picture.Refresh()
	}
}

func (v *View) line(m *mark, line int) {
	block := m.block
	if m.done != nil && m.spot == v.state.Pressed {
		block = m.done
	}
	for _, run := range block.Runs(line) {
		if run.Style.Tint != nil {
			v.box(Rect{X: run.X - 2, Y: run.Y + m.down + 1, W: run.W + 4, H: run.H - 2}, Rounded(run.Style.Tint, 4))
		}
	}
	if m.passage && v.state.From < v.state.To {
		for _, area := range block.Areas(line, v.state.From-m.from, v.state.To-m.from) {
			height := min(area.H, block.Runs(line)[0].Style.Leading())
			area.Y, area.H = area.Y+m.down+look.Px((area.H-height)/2), height
			v.box(area, Paint{Fill: look.Color(theme.ColorNameSelection)})
		}
	}
	for _, run := range block.Runs(line) {
		text := v.texts.next()
		run.Apply(text, m.down)
		v.objects = append(v.objects, text)
		if run.Thin() {
			again := v.texts.next()
			run.Apply(again, m.down)
			again.Move(again.Position().AddXY(1, 0))
			v.objects = append(v.objects, again)
		}
		rule := func(share float32) {
			v.box(Rect{X: run.X, Y: look.Px(text.Position().Y - 0.5 + text.Size().Height*share), W: run.W, H: 1}, Paint{Fill: run.Style.Color})
		}
		if run.Style.Struck {
			rule(0.55)
		}
		if run.Style.Underlined {
			rule(0.9)
		}
	}
}
