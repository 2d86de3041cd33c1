//go:build linux

package bench

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/scripts/stage"
	"tickmark/tracker/document/documenttest"
)

var (
	firstCard  = image.Pt(350, 300)
	viewerBody = image.Rect(320, 200, 700, 400)
)

// finish runs a job of one command, and points at the card of its result.
func (d desk) finish(folder, command string) *stage.Process {
	app, _ := d.work(folder, agenttest.Do(agenttest.Create("Do it", "")), agenttest.Do(agenttest.Update("1", "in_progress")), shell(command), agenttest.Do(agenttest.Update("1", "completed")))
	time.Sleep(4 * time.Second) // The result is examined.
	d.point(firstCard)
	return app
}

// lastChange returns the time from an action until a part of the window changes for the last time within some seconds.
func (d desk) lastChange(part image.Rectangle, action string) (took time.Duration) {
	was, start := d.Screen.Copy(part), time.Now()
	for d.Screen.Do("%s", action); time.Since(start) < took+4*time.Second; time.Sleep(4 * time.Millisecond) {
		if now := d.Screen.Copy(part); now != was {
			was, took = now, time.Since(start)
		}
	}
	return took
}

// BenchmarkViewer opens a document that a job has changed.
func BenchmarkViewer(b *testing.B) {
	d := newDesk(b)
	for _, kind := range documentKinds(b) {
		var opening, selecting [2]timings
		for size, count := range []int{kind.usual, 10 * kind.usual} {
			folder, files := d.NewFolder(fmt.Sprint(kind.items, count)), kind.versions(count)
			agenttest.WriteFiles(b, folder, map[string]string{"report" + kind.ending: string(files[0].Data), ".next": string(files[1].Data)})
			app := d.finish(folder, "cp .next report"+kind.ending)
			opening[size].add(d.lastChange(viewerBody, "click --delay 0 1"))
			if kind.ending == ".docx" {
				d.Screen.Do("mousemove 500 300 click 1")
				d.still()
				selecting[size].add(d.answer(viewerBody, "key --delay 0 ctrl+a"))
			}
			d.quit(app)
		}
		row{fmt.Sprintf("From a click to the changes in %d %s", 10*kind.usual, kind.items), "ms", opening[1].median(), "a tenth of them", opening[0].median(), linear}.add()
		if selecting[0] != nil {
			row{"Selecting them all", "ms", selecting[1].median(), "a tenth of them", selecting[0].median(), linear}.add()
		}
	}
}

// BenchmarkFirstRows ends when the viewer first shows a grid, whose rows then fill the foot of the window.
func BenchmarkFirstRows(b *testing.B) {
	d, foot := newDesk(b), image.Rect(400, 500, 900, 600)
	kinds := documentKinds(b)
	files := kinds[len(kinds)-1].versions(100_000)
	var showing timings
	for round := range 3 {
		folder := d.NewFolder(fmt.Sprint("books", round))
		agenttest.WriteFiles(b, folder, map[string]string{"report.xlsx": string(files[0].Data), ".next": string(files[1].Data)})
		app := d.finish(folder, "cp .next report.xlsx")
		if d.inked(foot) {
			b.Fatal("there is text at the foot of the job's page")
		}
		showing.time(func() {
			d.Screen.Do("click --delay 0 1")
			d.Until("the grid shows", 4*time.Millisecond, func() bool { return d.inked(foot) })
		})
		d.quit(app)
	}
	row{"From a click to the first rows of 100,000", "ms", showing.median(), "the target", 300, 1}.add()
}

// inked reports whether a part of the window has text in it, in the dark theme.
func (d desk) inked(part image.Rectangle) bool {
	for x := part.Min.X; x < part.Max.X; x += 3 {
		for y := part.Min.Y; y < part.Max.Y; y += 3 {
			if at := d.Screen.At(x, y); at.R > 150 {
				return true
			}
		}
	}
	return false
}

// BenchmarkGallery sets photos as a camera saves them against the same with no small copy, which are decoded in full.
func BenchmarkGallery(b *testing.B) {
	d, full, random := newDesk(b), image.NewRGBA(image.Rect(0, 0, 4000, 3000)), rand.New(rand.NewPCG(8, 0))
	for i := 0; i < len(full.Pix); i += 4 {
		full.Pix[i], full.Pix[i+3] = uint8(200+random.IntN(40)), 255
	}
	filled := func() bool {
		for n := range 24 {
			if at := d.Screen.At(385+145*(n%6), 188+130*(n/6)); at.R < 150 || at.G > 100 {
				return false
			}
		}
		return true
	}
	var showing, scrolling [3]timings
	for i, c := range []struct{ count, side int }{{2000, 160}, {40, 160}, {40, 0}} {
		folder, photo := d.NewFolder(fmt.Sprint("photos", i)), documenttest.Photo(b, full, full.SubImage(image.Rect(0, 0, c.side, c.side*3/4)))
		for n := range c.count {
			d.Must(os.WriteFile(filepath.Join(folder, fmt.Sprintf("IMG_%04d.jpg", n)), fmt.Append(photo, n), 0o600))
		}
		app := d.finish(folder, "mkdir June; mv IMG* June")
		showing[i].time(func() {
			d.Screen.Do("click --delay 0 1")
			d.Until("the photos show", 4*time.Millisecond, filled)
		})
		time.Sleep(8 * time.Second) // The exact pictures take the place of the rough ones.
		d.Screen.Do("mousemove 700 400")
		for n := range 30 {
			// A small gallery soon ends, so it is scrolled to and fro.
			scrolling[i].add(d.answer(viewerBody, fmt.Sprint("click --delay 0 ", 5-n%2*min(i, 1))))
			time.Sleep(100*time.Millisecond + rand.N(17*time.Millisecond))
		}
		d.quit(app)
	}
	row{"The first 24 of 2,000 photos of 12 megapixels", "ms", showing[0].median(), "decoding them in full", showing[2].median(), 0.2}.add()
	row{"Scrolling on through them", "ms", scrolling[0].percentile(95), "40 photos", scrolling[1].percentile(95), 2}.add()
}
