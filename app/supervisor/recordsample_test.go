package supervisor_test

import (
	"archive/zip"
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

const (
	sampleFolder  = "/Documents/Bakery site"
	sampleRequest = "Make a website for the bakery. It needs a home page, the menu from my price list, and a gallery of the photos. " +
		"Croissants are 2.60 now, and we have added a rye loaf at 4.80."
	sampleClosing = `The website is ready. Open **index.html** to see it.

| Page | What is on it |
|---|---|
| Home | Your opening hours and the photo gallery |
| Menu | Everything on your price list |

- The photos now load quickly on a phone. Your originals are untouched.
- I deleted the old "coming soon" page, which the home page replaces.
- Every link works.`
)

func TestRecordSample(t *testing.T) {
	if !*recordSample {
		t.Skip("run `make sample` to record the sample job")
	}
	s := openStory(t, files{
		"price list.csv":   "Item,Price\nSourdough loaf,5.50\nButter croissant,2.40\nCinnamon bun,3.00\n",
		"coming-soon.html": "<h1>Our website is coming soon</h1>\n",
		"photos/bread.png": photo(t, 160), "photos/buns.png": photo(t, 190), "photos/shop.png": photo(t, 220),
	}, func(s *story) { s.Rig.Setenv("PYTHONDONTWRITEBYTECODE", "1") })
	s.On(sampleRequest, sampleReplies(s)...)
	var err error
	s.job, err = s.app.Jobs.Start(job.Description{Folder: s.Folder, Options: s.options, Message: message.Message{Text: sampleRequest}})
	s.must(err)
	s.must(os.WriteFile("../replay/sample.zip", s.versions(s.ends(tracker.Done).Job), 0o644))
	s.goBack(s.only(1))

	var records []tracker.Record
	s.must(s.history().Replay(s.job.ID, func(record tracker.Record) { records = append(records, record) }))
	lines, err := history.Encode(records)
	s.must(err)
	lines = bytes.ReplaceAll(lines, []byte(s.Folder), []byte(sampleFolder))
	s.equal("holds a path of this machine", bytes.Contains(lines, []byte(filepath.Dir(s.Home))), false)
	s.must(os.WriteFile("../replay/sample.events", lines, 0o644))
}

// versions returns an archive of each version that a job changed, named by its content.
func (s *story) versions(job *tracker.Job) []byte {
	var packed bytes.Buffer
	archive, has := zip.NewWriter(&packed), map[string]bool{}
	for _, batch := range job.All.Batches {
		for _, file := range batch.Files {
			for _, version := range []*tracker.Version{file.Before, file.After} {
				if version == nil || version.Dir || has[version.Content] {
					continue
				}
				has[version.Content] = true
				path, err := s.app.Copies.Earlier(tracker.FileChange{Path: file.Path, Before: version})
				s.must(err)
				content, err := os.ReadFile(path)
				s.must(err)
				entry, err := archive.Create(version.Content)
				s.must(err)
				_, err = entry.Write(content)
				s.must(err)
			}
		}
	}
	s.must(archive.Close())
	return packed.Bytes()
}

func sampleReplies(s *story) reply {
	create := func(subject, activeForm, description string) agenttest.Block {
		return agenttest.Use("TaskCreate", agenttest.Input{"subject": subject, "activeForm": activeForm, "description": description})
	}
	page := func(name string) agenttest.Block {
		content, err := os.ReadFile(filepath.Join("testdata", "bakery", name))
		s.must(err)
		return agenttest.Write(name, string(content))
	}
	appendAfter := func(name, line, more string) agenttest.Block {
		return agenttest.Use("Edit", agenttest.Input{"file_path": "$PROJECT/" + name, "old_string": line, "new_string": line + "\n" + more})
	}
	after := func(seconds float64, blocks ...agenttest.Block) reply {
		return do(append([]agenttest.Block{{Seconds: seconds}}, blocks...)...)
	}
	next := func(id int) reply {
		return slices.Concat(after(0.6, agenttest.Update(strconv.Itoa(id-1), "completed")), mark(id, "in_progress"))
	}
	gallery := `<div class="gallery">
  <img src="photos/web/bread.png" alt="Bread"><img src="photos/web/buns.png" alt="Buns"><img src="photos/web/shop.png" alt="The shop">
</div>`
	return slices.Concat(
		after(0.5, agenttest.Say("I'll build the site in seven steps."),
			create("Update the price list", "Updating the price list", "Raise the croissant, and add the rye loaf.")),
		after(0.2, create("Create the shared stylesheet", "Creating the shared stylesheet", "Choose the colours and type that every page uses.")),
		after(0.2, create("Create the home page", "Creating the home page", "Welcome visitors and give the opening hours.")),
		after(0.2, create("Create the menu page", "Creating the menu page", "Set out everything on the price list.")),
		after(0.2, create("Shrink the photos", "Shrinking the photos for the web", "Make copies that load quickly on a phone, and keep the originals.")),
		after(0.2, create("Add the photo gallery", "Adding the photo gallery", "Show the smaller photos on the home page.")),
		after(0.2, create("Check every link", "Checking every link", "Make sure that each link and photo leads somewhere.")),
		do(agenttest.Use("TaskUpdate", agenttest.Input{"taskId": "6", "addBlockedBy": []string{"5"}})),
		mark(1, "in_progress"), after(0.5, agenttest.Use("Read", agenttest.Input{"file_path": "$PROJECT/price list.csv"})),
		after(1.2, agenttest.Write("price list.csv", "Item,Price\nSourdough loaf,5.50\nRye loaf,4.80\nButter croissant,2.60\nCinnamon bun,3.00\n")),
		next(2), after(1.6, page("style.css")),
		next(3), after(1.5, page("index.html")), after(0.8, agenttest.Shell("rm coming-soon.html", "Remove the old holding page")),
		next(4), after(1.4, page("menu.html")),
		next(5), after(1.2, page("resize.py")),
		after(0.6, agenttest.Shell("python3 resize.py photos --width 800", "Resize 3 photos to 800 pixels wide")),
		next(6), after(1.2, appendAfter("index.html", "<p>Open Tuesday to Sunday, from 7 until 2.</p>", gallery)),
		after(0.8, appendAfter("style.css", "td:last-child { text-align: right; }", ".gallery img { width: 32%; border-radius: 8px; }")),
		next(7), after(1, page("test_links.py")), after(0.4, agenttest.Shell("python3 -m unittest", "Check that every link works")),
		after(0.6, agenttest.Update("7", "completed")), after(0.6, agenttest.Say(sampleClosing)),
	)
}

// photo returns a loaf on a table, in the plain form that the sample's script reads.
func photo(t *testing.T, red uint8) string {
	picture := image.NewRGBA(image.Rect(0, 0, 1600, 1000))
	for y := range 1000 {
		for x := range 1600 {
			shade := color.RGBA{R: 244, G: 234, B: red, A: 255}
			if dx, dy := x-800, 2*(y-700); y >= 700 {
				shade = color.RGBA{R: 110, G: 78, B: 56, A: 255}
			} else if dx*dx+dy*dy < 9*int(red)*int(red) {
				shade = color.RGBA{R: red, G: red / 3 * 2, B: 60, A: 255}
			}
			picture.SetRGBA(x, y, shade)
		}
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

var recordSample = flag.Bool("record", false, "record sample.events anew, which needs python3")
