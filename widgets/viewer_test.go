package widgets

import (
	"image"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/widgets/show"
)

func TestAWholePictureFollowsTheHeightOfTheWindow(t *testing.T) {
	s, viewer, rows := newScreen(t, 1200, 900), NewViewer(), &show.Rows{}
	s.SetContent(viewer)
	rows.Add(show.PicturesRow{Count: 1, Whole: true, Pictures: [2]show.Picture{{Image: image.NewRGBA(image.Rect(0, 0, 3, 20)), Width: 300, Height: 2000, Caption: "Tower"}}})
	viewer.Set(show.Viewer{Files: &show.Rows{}, Rows: rows})
	s.expect("Tower", true)
	s.Resize(fyne.NewSize(1200, 500))
	s.expect("Tower", true)
}
