package compare

import (
	"bytes"
	"image"
	"image/color"

	"github.com/bep/imagemeta"
	"github.com/kovidgoyal/imaging" // It registers PNG, JPEG, GIF, BMP and TIFF.
	_ "golang.org/x/image/webp"     // It registers WebP.
)

// previewSide is the longest side of a preview, in pixels.
const previewSide = 1000

func preview(data []byte) (image.Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || config.Width <= 0 || config.Height <= 0 {
		return nil, errDamaged
	}
	if config.Width > MaxPixels/config.Height {
		return nil, errTooLarge
	}
	full, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// A pixel outside its palette would panic in one of imaging's goroutines, past any recover.
	if p, ok := full.(*image.Paletted); ok {
		for len(p.Palette) < 256 {
			p.Palette = append(p.Palette, color.Black)
		}
	}
	// Turning the small picture costs far less than turning the full one.
	small := imaging.Fit(full, previewSide, previewSide, imaging.Box)
	if turn := turns[orientation(format, data)]; turn != nil {
		small = turn(small)
	}
	return small, nil
}

// turns holds what sets a picture upright, by its EXIF orientation.
var turns = map[uint16]func(image.Image) image.Image{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
	5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

var exifFormats = map[string]imagemeta.ImageFormat{
	"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "tiff": imagemeta.TIFF, "webp": imagemeta.WebP,
}

// orientation returns 0 for a picture that has none. The imaging package would read only a JPEG's.
func orientation(format string, data []byte) (found uint16) {
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: exifFormats[format], Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			found, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return found
}
