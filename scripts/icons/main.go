// Command icons turns the app's icon into the form that a system wants. The
// extension of the output decides: .ico, .icns, or .png with a size.
//
//	go run ./scripts/icons Icon.png OUTPUT [SIZE]
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"strconv"

	"github.com/kovidgoyal/imaging"
)

func main() {
	log.SetFlags(0)
	if err := convert(os.Args[1:]); err != nil {
		log.Fatal("icons: ", err)
	}
}

func convert(args []string) error {
	if len(args) < 2 {
		return errors.New("usage: icons INPUT OUTPUT [SIZE]")
	}
	icon, err := imaging.Open(args[0])
	if err != nil {
		return err
	}
	var data []byte
	switch extension := filepath.Ext(args[1]); {
	case extension == ".ico":
		data = ico(icon)
	case extension == ".icns":
		data = icns(icon)
	case extension == ".png" && len(args) == 3:
		size, err := strconv.Atoi(args[2])
		if err != nil || size < 1 {
			return fmt.Errorf("%q is not a size", args[2])
		}
		data = scaled(icon, size)
	default:
		return errors.New("the output must be an .ico, an .icns, or a .png with a size")
	}
	return os.WriteFile(args[1], data, 0o644)
}

// scaled returns the icon as a square PNG.
func scaled(icon image.Image, size int) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, imaging.Resize(icon, size, size, imaging.Lanczos)) // Memory takes every write.
	return out.Bytes()
}

// ico lays out a Windows icon: a count, an entry for each picture, then the pictures.
func ico(icon image.Image) []byte {
	const headerSize, entrySize = 6, 16
	sizes := []int{16, 20, 24, 32, 48, 64, 256}
	order := binary.LittleEndian
	head := order.AppendUint16([]byte{0, 0, 1, 0}, uint16(len(sizes)))
	var pictures []byte
	for _, size := range sizes {
		picture := scaled(icon, size)
		// Width and height, where 0 means 256, then one plane of 32 bits.
		head = append(head, byte(size), byte(size), 0, 0, 1, 0, 32, 0)
		head = order.AppendUint32(head, uint32(len(picture)))
		head = order.AppendUint32(head, uint32(headerSize+entrySize*len(sizes)+len(pictures)))
		pictures = append(pictures, picture...)
	}
	return append(head, pictures...)
}

// icns lays out a macOS icon: tagged pictures inside one outer tag.
func icns(icon image.Image) []byte {
	tagged := func(tag string, data []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(tag), uint32(8+len(data))), data...)
	}
	var pictures []byte
	for _, kind := range []struct {
		tag  string
		size int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic13", 256}, {"ic09", 512}, {"ic14", 512}} {
		pictures = append(pictures, tagged(kind.tag, scaled(icon, kind.size))...)
	}
	return tagged("icns", pictures)
}
