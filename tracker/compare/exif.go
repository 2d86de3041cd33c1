package compare

import (
	"bytes"
	"encoding/binary"
)

const exifHeader = "Exif\x00\x00"

// exifBlock finds an image's EXIF data, which is laid out as a TIFF file. The imaging package only
// looks for it in a JPEG.
func exifBlock(format string, data []byte) []byte {
	switch format {
	case "tiff":
		return data
	case "jpeg":
		const app1, startOfScan = 0xe1, 0xda
		for rest := skip(data, 2); len(rest) > 4 && rest[0] == 0xff && rest[1] != startOfScan; {
			if block, ok := bytes.CutPrefix(rest[4:], []byte(exifHeader)); ok && rest[1] == app1 {
				return block
			}
			rest = skip(rest, 2+int64(binary.BigEndian.Uint16(rest[2:])))
		}
	case "png":
		for rest := skip(data, 8); len(rest) > 8; rest = skip(rest, 12+int64(binary.BigEndian.Uint32(rest))) {
			if string(rest[4:8]) == "eXIf" {
				return rest[8:]
			}
		}
	case "webp":
		for rest := skip(data, 12); len(rest) > 8; {
			if string(rest[:4]) == "EXIF" {
				return bytes.TrimPrefix(rest[8:], []byte(exifHeader))
			}
			size := int64(binary.LittleEndian.Uint32(rest[4:]))
			rest = skip(rest, 8+size+size%2)
		}
	}
	return nil
}

// orientation gives the EXIF orientation, from 1 to 8, or 0 if there is none.
func orientation(tiff []byte) uint16 {
	const tag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := skip(tiff, int64(order.Uint32(tiff[4:])))
	entries := skip(directory, 2)
	for i := 0; len(entries) >= entrySize && i < int(order.Uint16(directory)); i++ {
		if order.Uint16(entries) == tag {
			return order.Uint16(entries[8:])
		}
		entries = entries[entrySize:]
	}
	return 0
}

func skip(data []byte, n int64) []byte { return data[min(n, int64(len(data))):] }
