package compare

import (
	"bytes"
	"image"
	"image/color"

	"github.com/disintegration/imaging" // It registers PNG, JPEG, GIF, BMP and TIFF.
	_ "golang.org/x/image/webp"         // It registers WebP.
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
	switch orientation(exifBlock(format, data)) {
	case 2:
		small = imaging.FlipH(small)
	case 3:
		small = imaging.Rotate180(small)
	case 4:
		small = imaging.FlipV(small)
	case 5:
		small = imaging.Transpose(small)
	case 6:
		small = imaging.Rotate270(small)
	case 7:
		small = imaging.Transverse(small)
	case 8:
		small = imaging.Rotate90(small)
	}
	return small, nil
}
