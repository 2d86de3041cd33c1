package document

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"strings"

	"github.com/bep/imagemeta"
	"github.com/gen2brain/heic"
	"github.com/kovidgoyal/imaging" // It registers PNG, JPEG, GIF, BMP and TIFF.
	_ "golang.org/x/image/webp"     // It registers WebP.
)

func readImage(d *Document, file File) error {
	config, format, err := decodeConfig(file.Data)
	if err != nil {
		return err
	}
	block := Block{Kind: Figure, Picture: Picture{Width: config.Width, Height: config.Height, Hash: hashOf(file.Data)}}
	if orientation(format, file.Data) > 4 {
		block.Picture.Width, block.Picture.Height = config.Height, config.Width
	}
	d.Blocks = []Block{block}
	return nil
}

// The HEIC package knows only the brand that iPhones write.
func init() {
	for _, brand := range []string{"heix", "mif1", "msf1"} {
		image.RegisterFormat("heic", "????ftyp"+brand, heic.Decode, heic.DecodeConfig)
	}
}

// decodeConfig goes by the content, as a picture often has another kind's name.
func decodeConfig(data []byte) (image.Config, string, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat) && bytes.Contains(data[:min(len(data), 12)], []byte("ftyp")):
		return config, "", errUnknown
	case err != nil || config.Width <= 0 || config.Height <= 0:
		return config, "", troubleOf(err)
	case config.Width > maxPixels/config.Height:
		return config, "", ErrTooLarge
	}
	return config, format, nil
}

// troubleOf tells a picture that is broken from one that uses what Go's decoders lack.
func troubleOf(err error) error {
	if err != nil && strings.Contains(err.Error(), "unsupported") {
		return errUnknown
	}
	return ErrDamaged
}

// Draw returns one of a file's pictures or pages, upright and at most so many pixels each way.
func Draw(file File, picture Picture, side int) (drawn *image.RGBA, err error) {
	err = guarded(func() error {
		data := file.Data
		if picture.Page > 0 {
			return withPDF(data, func(p pdf) (err error) {
				drawn, err = p.draw(picture.Page, side)
				return err
			})
		}
		if picture.Rough {
			drawn, err = drawRough(data, side)
			return err
		}
		if picture.Part != "" {
			o, err := openOffice(data)
			if err != nil {
				return err
			}
			data = o.bytes(picture.Part)
		}
		drawn, err = drawImage(data, side, data)
		return err
	})
	return drawn, err
}

// RoughWithin is how much of a photo holds its EXIF.
const RoughWithin = 128 << 10

func drawRough(photo []byte, side int) (*image.RGBA, error) {
	from, _ := exifTag("jpeg", photo, "IFD1", "ThumbnailOffset").(uint32)
	if from == 0 || int(from) >= len(photo) {
		return nil, errUnknown
	}
	return drawImage(photo[from:], side, photo)
}

// drawImage turns a picture as the EXIF of whole says, which is the same file or one that holds it.
func drawImage(data []byte, side int, whole []byte) (*image.RGBA, error) {
	_, format, err := decodeConfig(data)
	if err != nil {
		return nil, err
	}
	full, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, troubleOf(err)
	}
	// A pixel outside its palette would panic in one of imaging's goroutines, past any recover.
	if p, ok := full.(*image.Paletted); ok {
		for len(p.Palette) < 256 {
			p.Palette = append(p.Palette, color.Black)
		}
	}
	// Turning the small picture costs far less than turning the full one.
	small := imaging.Fit(full, side, side, imaging.Box)
	if turn := turns[orientation(format, whole)]; turn != nil {
		small = turn(small)
	}
	return flattened(small), nil
}

// flattened puts a picture on white paper, so that one with no background can be seen in the dark theme.
func flattened(picture image.Image) *image.RGBA {
	paper := image.NewRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(paper, paper.Rect, picture, picture.Bounds().Min, draw.Over)
	return paper
}

// turns holds what sets a picture upright, by its EXIF orientation.
var turns = map[uint16]func(image.Image) image.Image{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
	5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

var exifFormats = map[string]imagemeta.ImageFormat{
	"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "tiff": imagemeta.TIFF, "webp": imagemeta.WebP,
}

// orientation returns 0 for a picture that has none, and for a HEIC, which its decoder turns. The imaging package would read only a JPEG's.
func orientation(format string, data []byte) uint16 {
	found, _ := exifTag(format, data, "IFD0", "Orientation").(uint16)
	return found
}

func exifTag(format string, data []byte, space, name string) (found any) {
	if _, ok := exifFormats[format]; !ok {
		return nil
	}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: exifFormats[format], Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == name && tag.Namespace == space },
		HandleTag: func(tag imagemeta.TagInfo) error {
			found = tag.Value
			return imagemeta.ErrStopWalking
		},
	})
	return found
}
