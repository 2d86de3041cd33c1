package compare

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
)

// picture is white, with its top left quarter black.
func picture(t testing.TB, format imaging.Format, width, height int) []byte {
	t.Helper()
	img := imaging.Paste(imaging.New(width, height, color.White), imaging.New(width/2, height/2, color.Black), image.Point{})
	var buf bytes.Buffer
	if err := imaging.Encode(&buf, img, format); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

func exif(turn byte) []byte {
	return []byte{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, turn, 0, 0, 0, 0, 0, 0}
}

func pngChunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

// webp is a lossless picture of 2 by 1 in one colour, followed by EXIF data.
func webp(turn byte) []byte {
	pixels := "VP8L\x08\x00\x00\x00\x2f\x01\x00\x00\x00\x88\x88\x08"
	body := append([]byte("WEBP"+pixels+"EXIF\x1a\x00\x00\x00"), exif(turn)...)
	return append(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len(body))), body...)
}

func TestImagesAreScaledDownOnly(t *testing.T) {
	for _, format := range []imaging.Format{imaging.PNG, imaging.JPEG, imaging.GIF, imaging.BMP, imaging.TIFF} {
		r := compared(t, "a."+format.String(), picture(t, format, 40, 20), picture(t, format, 2000, 40))
		if r.Kind != Image || r.Before.Bounds().Size() != image.Pt(40, 20) || r.After.Bounds().Size() != image.Pt(1000, 20) {
			t.Errorf("%v gives kind %d", format, r.Kind)
		}
	}
}

func TestImagesAreUpright(t *testing.T) {
	jpeg, png := picture(t, imaging.JPEG, 64, 32), picture(t, imaging.PNG, 64, 32)
	// For each orientation, a point in the quarter that must be black.
	for i, dark := range []image.Point{{4, 4}, {60, 4}, {60, 28}, {4, 28}, {4, 4}, {28, 4}, {28, 60}, {4, 60}} {
		block := exif(byte(i + 1))
		for name, data := range map[string][]byte{
			"a.jpg": slices.Concat(jpeg[:2], []byte{0xff, 0xe1, 0, byte(8 + len(block))}, []byte("Exif\x00\x00"), block, jpeg[2:]),
			"a.png": slices.Concat(png[:33], pngChunk("eXIf", block), png[33:]),
		} {
			r := compared(t, name, nil, data)
			red, _, _, _ := r.After.At(dark.X, dark.Y).RGBA()
			if size := r.After.Bounds().Size(); r.Before != nil || red > 0x2000 || (size.Y > size.X) != (i >= 4) {
				t.Errorf("%s with orientation %d is not upright", name, i+1)
			}
		}
	}
	r := compared(t, "a.webp", webp(1), webp(6))
	if r.Kind != Image || r.Before.Bounds().Dx() != 2 || r.After.Bounds().Dy() != 2 {
		t.Errorf("a WebP gives %+v", r)
	}
}

func TestAHugeImageIsRefusedByItsHeader(t *testing.T) {
	header := pngChunk("IHDR", []byte{0, 0, 0xff, 0xff, 0, 0, 0xff, 0xff, 8, 2, 0, 0, 0})
	expectSizes(t, compared(t, "a.png", nil, append([]byte("\x89PNG\r\n\x1a\n"), header...)), true)
}

func TestAnImageCutShortGivesSizes(t *testing.T) {
	whole := picture(t, imaging.PNG, 64, 32)
	expectSizes(t, compared(t, "a.png", whole, whole[:len(whole)-30]), false)
}

func BenchmarkImage(b *testing.B) {
	for _, size := range []image.Point{{2600, 1950}, {8200, 6150}} {
		data := picture(b, imaging.JPEG, size.X, size.Y)
		b.Run(fmt.Sprintf("%dMP", size.X*size.Y/1e6), func(b *testing.B) {
			for b.Loop() {
				compared(b, "a.jpg", data, data)
			}
		})
	}
}
