package feed

import (
	"cmp"
	"image"
	"strings"

	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

// fitted returns the largest area of a shape, up to its own size, in the middle of a frame.
func fitted(width, height int, frame drawing.Rect) drawing.Rect {
	w, h := float32(max(width, 1)), float32(max(height, 1))
	scale := min(1, frame.W/w, frame.H/h)
	w, h = max(1, look.Px(w*scale)), max(1, look.Px(h*scale))
	return drawing.Rect{X: frame.X + look.Px((frame.W-w)/2), Y: frame.Y + look.Px((frame.H-h)/2), W: w, H: h}
}

// thumbnail draws a small picture in a frame, which stays empty while it is loading.
func (c *cell) thumbnail(frame drawing.Rect, picture image.Image) {
	c.onto.Box(frame, drawing.Rounded(look.Color(look.Sidebar), 4))
	if picture != nil {
		c.onto.Image(fitted(picture.Bounds().Dx(), picture.Bounds().Dy(), frame), picture, "")
	}
}

func (c *cell) drawPictures(r show.PicturesRow) (bottom float32) {
	const gap, top, tallest = 12, 8, 4000
	frame := drawing.Rect{Y: top, W: look.Px((c.width+gap)/float32(max(r.Count, 1))) - gap, H: tallest}
	if r.Whole {
		frame.H = max(r.Room, 200) - look.Scaled(44)
	}
	for _, picture := range r.Pictures[:r.Count] {
		if picture.Width <= 0 && picture.Image != nil {
			picture.Width, picture.Height = picture.Image.Bounds().Dx(), picture.Image.Bounds().Dy()
		}
		at := fitted(cmp.Or(picture.Width, 200), cmp.Or(picture.Height, 100), frame)
		at.X, at.Y = frame.X, frame.Y
		edge := drawing.Outlined(look.Sidebar, 0)
		if r.Tone != show.ToneNeutral {
			edge.Stroke = look.Color(look.Ink(r.Tone))
		}
		c.onto.Box(drawing.Rect{X: at.X - 1, Y: at.Y - 1, W: at.W + 2, H: at.H + 2}, edge)
		if picture.Image != nil {
			c.onto.Image(at, picture.Image, picture.Caption)
		}
		under := textlayout.Flow{X: at.X, Y: at.Y + at.H + 4, Width: frame.W, Lines: 3}
		if text := strings.TrimSpace(picture.Caption + " " + picture.Note); text != "" {
			under.Y += c.onto.Text(under, textlayout.Span{Text: text, Style: textlayout.Detail().In(look.Color(look.Ink(r.Tone)))}).Height()
		}
		bottom, frame.X = max(bottom, under.Y+4), frame.X+frame.W+gap
	}
	return bottom
}

func (c *cell) drawPhotos(r show.PhotosRow) float32 {
	const gap = 8
	small := textlayout.Detail()
	frame := drawing.Rect{Y: gap / 2, W: look.Px((c.width+gap)/float32(len(r.Photos))) - gap}
	frame.H = look.Px(frame.W * 0.75)
	for i, photo := range r.Photos {
		if photo.Name == "" {
			break
		}
		c.thumbnail(frame, photo.Picture)
		c.onto.Spot(c.button(drawing.Rect{X: frame.X, Y: frame.Y, W: frame.W, H: frame.H + small.Leading() + 2}, show.RowAction{Verb: show.Verb(i), Label: photo.Name}))
		c.onto.Label(drawing.Rect{X: frame.X, Y: frame.Y + frame.H + 2, W: frame.W, H: small.Leading()}, cmp.Or(photo.Detail, oneLine(photo.Name)), small)
		frame.X += frame.W + gap
	}
	return frame.H + small.Leading() + gap + 2
}

func (c *cell) drawStrip(r show.StripRow) float32 {
	const gap = 8
	frame := drawing.Rect{Y: gap / 2, W: look.Scaled(58), H: look.Scaled(42)}
	frame.W = min(frame.W, look.Px((c.width-c.rightWidth(r.More))/float32(len(r.Pictures)))-gap)
	for _, picture := range r.Pictures[:min(r.Count, len(r.Pictures))] {
		c.thumbnail(frame, picture)
		frame.X += frame.W + gap
	}
	frame.W = c.width - frame.X
	c.onto.Label(frame, r.More, textlayout.Detail())
	return frame.H + gap + gap/2
}
