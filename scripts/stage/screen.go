//go:build linux

package stage

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// whole is all of the screen.
var whole = image.Rect(0, 0, 1280, 860)

// Screen is an X server whose pixels can be read without asking it.
type Screen struct {
	stage   *Stage
	display string
	pids    []int
	// pixels holds blue, green, red and a spare byte for each.
	pixels []byte
	hands  io.Writer
}

func newScreen(s *Stage) *Screen {
	dir := s.TempDir()
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", whole.Dx(), whole.Dy()),
		"-fbdir", dir, "-nolisten", "tcp", "-noreset", "-nocursor")
	out, err := cmd.StdoutPipe()
	s.Must(err)
	server := s.Start(cmd)
	s.Cleanup(func() { server.End(syscall.SIGTERM) })
	var number int
	_, err = fmt.Fscan(out, &number)
	s.Must(err)

	file, err := os.Open(filepath.Join(dir, "Xvfb_screen0"))
	s.Must(err)
	defer file.Close()
	info, err := file.Stat()
	s.Must(err)
	dump, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	s.Must(err)
	s.Cleanup(func() { _ = syscall.Munmap(dump) })
	// An X window dump starts with the size of its header, which a table of colours follows.
	start := binary.BigEndian.Uint32(dump) + 12*binary.BigEndian.Uint32(dump[76:])
	return &Screen{stage: s, display: fmt.Sprint(":", number), pids: []int{server.Pid}, pixels: dump[start:]}
}

// Do gives a command to xdotool, such as "key ctrl+f", and does not wait for it.
func (sc *Screen) Do(format string, args ...any) {
	s := sc.stage
	if sc.hands == nil {
		cmd := s.Other("xdotool", "-")
		in, err := cmd.StdinPipe()
		s.Must(err)
		sc.hands, sc.pids = in, append(sc.pids, s.Start(cmd).Pid)
	}
	_, err := fmt.Fprintf(sc.hands, format+"\n", args...)
	s.Must(err)
}

// At returns the colour of a pixel.
func (sc *Screen) At(x, y int) color.RGBA {
	p := sc.pixels[4*(y*whole.Dx()+x):]
	return color.RGBA{R: p[2], G: p[1], B: p[0], A: 255}
}

// Copy returns the bytes of a part of the screen, for comparing with another copy.
func (sc *Screen) Copy(part image.Rectangle) string {
	pixels := make([]byte, 0, 4*part.Dx()*part.Dy())
	for y := part.Min.Y; y < part.Max.Y; y++ {
		pixels = append(pixels, sc.pixels[4*(y*whole.Dx()+part.Min.X):][:4*part.Dx()]...)
	}
	return string(pixels)
}

// save keeps a picture of the screen for a test that has failed, and returns its path.
func (sc *Screen) save() string {
	picture := image.NewRGBA(whole)
	for y := range whole.Dy() {
		for x := range whole.Dx() {
			picture.SetRGBA(x, y, sc.At(x, y))
		}
	}
	file, err := os.CreateTemp("", "tickmark-screen-*.png")
	sc.stage.Must(err)
	defer file.Close()
	sc.stage.Must(png.Encode(file, picture))
	return file.Name()
}
