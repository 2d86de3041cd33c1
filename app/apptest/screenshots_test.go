package apptest_test

import (
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

const prices = "Item,Kind,Price\nSourdough loaf,Bread,5.50\nBaguette,Bread,2.20\nButter croissant,Pastry,2.40\nCinnamon bun,Pastry,3.00\nLemon tart,Cake,3.80\n"

// bakery is paced, so that its tasks have times to show.
func bakery(shrunk chan struct{}) script {
	task := func(subject, activeForm, description string) agenttest.Block {
		return use("TaskCreate", input{"subject": subject, "activeForm": activeForm, "description": description})
	}
	think := agenttest.Sleep(2 * time.Second)
	return script{"Website for the bakery": {
		do(task("Create the shared stylesheet", "Creating the stylesheet", "One look for every page."),
			task("Create the home page", "Creating the home page", "A welcome, and links to the rest."),
			task("Shrink the photos", "Shrinking the photos for the web", "Make copies that load quickly on a phone, and keep the originals."),
			task("Add the photo gallery", "Adding the photo gallery", "Replace the old gallery, and link to the new one."),
			task("Check every link", "Checking every link", "Follow each link on each page.")),
		do(use("TaskUpdate", input{"taskId": "4", "addBlockedBy": []string{"3"}}), start("1")),
		do(think, use("Read", input{"file_path": "$PROJECT/prices.csv"}), write("style.css", "body { font-family: serif }\n"), finish("1"), start("2")),
		do(think, write("index.html", "<nav>\n  <a href=\"menu.html\">Menu</a>\n  <a href=\"old-gallery.html\">Pics</a>\n</nav>\n"),
			write("prices.csv", strings.NewReplacer("2.40", "2.60", "Cinnamon", "Rye loaf,Bread,4.80\nCinnamon").Replace(prices)), finish("2"), start("3")),
		do(think, write("resize.sh", "mkdir small\n"), shell("sh resize.sh photos --width 1600", "Resize 14 photos to 1600 pixels wide")),
		do(wait(shrunk), finish("3"), start("4")),
		do(think, write("gallery.html", "<h1>Gallery</h1>\n"),
			use("Edit", input{"file_path": "$PROJECT/index.html", "old_string": `"old-gallery.html">Pics`, "new_string": `"gallery.html">Gallery`}),
			shell("rm old-gallery.html", "Remove the old gallery"), finish("4"), start("5")),
		do(think, use("Read", input{"file_path": "$PROJECT/index.html"}), finish("5")),
		do(say("The site is ready. The home page now leads to the new gallery, and your original photos are untouched.")),
	}}
}

// TestScreenshots makes the pictures of the docs, for `make screenshots`.
func TestScreenshots(t *testing.T) {
	dir := os.Getenv("TICKMARK_SCREENSHOTS")
	if dir == "" {
		t.Skip("`make screenshots` runs this")
	}
	shrunk := make(chan struct{})
	w := apptest.NewWindow(t, bakery(shrunk))
	shoot := func(name string) {
		w.Do("mousemove", "1270", "790")
		var picture image.Image
		same := 0
		w.Until("the picture to settle", func() bool {
			before := picture
			if picture, same = w.Picture(), same+1; !reflect.DeepEqual(picture, before) {
				same = 0
			}
			return same >= 4
		})
		file, err := os.Create(filepath.Join(dir, name+".png"))
		if err == nil {
			err = errors.Join((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(file, picture), file.Close())
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := filepath.Join(w.Home, "Documents", "Bakery site")
	agenttest.WriteFiles(t, folder, files{"prices.csv": prices, "old-gallery.html": "<h1>Pics</h1>\n", "menu.html": "<h1>Menu</h1>\n", "photos/rye.jpg": "rye"})
	w.Open(folder)
	w.Do("type", "--delay", "5", "Website for the bakery. It needs a home page and a gallery of the photos in this folder.")
	shoot("new-job")
	w.ClickPrimary(page)
	w.Until("the photos to be shrunk", func() bool { return len(w.Requests()) > 5 })
	shoot("working")
	close(shrunk)
	endsAs(w, "done")
	shoot("finished")
	w.Click(500, 217) // The fourth task.
	shoot("finished")
	w.Click(500, 390) // A result's card.
	shoot("viewer")
	w.Click(130, 248) // prices.csv
	shoot("viewer")
	w.Do("key", "Escape")
	shoot("going-back")
	w.Click(1014, 731) // Undo this task…
	shoot("going-back")
	w.Do("key", "Escape", "ctrl+g")
	shoot("saved-job")
}
