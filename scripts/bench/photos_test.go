//go:build linux

package bench

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/scripts/stage"
)

// fillWithNoise writes files that do not compress, as photos do not.
func (d desk) fillWithNoise(folder string, files, size int) {
	noise, content := rand.NewChaCha8([32]byte{7}), make([]byte, size)
	d.Must(os.MkdirAll(folder, 0o700))
	for n := range files {
		_, _ = noise.Read(content) // It never fails.
		d.Must(os.WriteFile(filepath.Join(folder, fmt.Sprintf("IMG_%04d.jpg", n)), content, 0o600))
	}
	syscall.Sync()
}

// work runs a job in a new window, and returns the time from each of the model's replies to its next request.
// It leaves the window open.
func (d desk) work(folder string, steps ...agenttest.Step) (app *stage.Process, took timings) {
	earlier := len(d.Requests())
	prompt := fmt.Sprintf("Do job %d.", earlier)
	d.On(prompt, steps...)
	app = d.Open("--prompt", prompt, folder)
	for n := range len(steps) + 1 {
		d.Until("the model is asked again", 20*time.Millisecond, func() bool { return len(d.Requests()) > earlier+n })
	}
	for i, request := range d.Requests()[earlier+1:][:len(steps)] {
		took.add(request.Time.Sub(d.Requests()[earlier+i].Time))
	}
	d.Until("the job is done", time.Second, func() bool { return d.Report("last").Outcome == "done" })
	return app, took
}

func shell(command string) agenttest.Step { return agenttest.Do(agenttest.Shell(command, "Run it")) }

// BenchmarkPhotos has a model that replies at once, so no part of the copy is hidden behind its thinking.
func BenchmarkPhotos(b *testing.B) {
	const photos, size = 2000, 3e6
	for _, kind := range []string{"plain", "cloning"} {
		b.Run(kind, func(b *testing.B) {
			top, disk := b.TempDir(), stage.Disk{}
			if kind == "cloning" {
				disk = stage.NewDisk(b, "xfs", top, 20)
				top = disk.Dir
			}
			d, folder := newDesk(b), filepath.Join(top, "photos")
			d.fillWithNoise(folder, photos, size)
			var copying timings
			copying.time(func() { d.Must(d.Other("sh", "-c", `cp -a --reflink=never "$0" "$0.copy" && sync`, folder).Run()) })
			d.Must(os.RemoveAll(folder + ".copy"))
			for i, step := range []agenttest.Step{agenttest.Do(agenttest.Write("index.txt", "Photos")), shell("rm index.txt")} {
				d.Must(os.RemoveAll(filepath.Join(top, "tickmark")))
				d.UseData(top)
				syscall.Sync()
				app, took := d.work(folder, step)
				d.quit(app)
				most := 0.1
				if i == 1 && kind == "plain" {
					most = 1
				}
				row{fmt.Sprintf("Wait before %s in 6 GB of photos, on a %s disk", []string{"an edit", "a program"}[i], kind), "ms", took.median(), "cp -a and sync", copying.median(), most}.add()
			}
			if kind == "cloning" {
				with := disk.Used()
				d.Must(os.RemoveAll(d.Data))
				row{"Room for their copies", "MB", (with - disk.Used()) / 1e6, "the photos", photos * size / 1e6, 0.05}.add()
			}
		})
	}
}

func megabytesIn(dir string) (total float64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			total += float64(info.Size()) / 1e6
		}
		return nil
	})
	return total
}

func BenchmarkAppends(b *testing.B) {
	d, repository := newDesk(b), b.TempDir()
	const appending = "head -c 20000 /dev/urandom >> IMG_0000.jpg"
	d.fillWithNoise(d.Folder, 1, 100e6)
	app, _ := d.work(d.Folder, slices.Repeat([]agenttest.Step{shell(appending)}, 5)...)
	d.quit(app)
	d.Setenv("RESTIC_PASSWORD", "none")
	d.Must(d.Other("sh", "-ec", `cd "$0"; restic -r "$1" init; restic -r "$1" backup .; for n in 1 2 3 4 5; do `+appending+`; restic -r "$1" backup .; done`, d.Folder, repository).Run())
	ours := megabytesIn(filepath.Join(d.Data, "checkpoints"))
	row{"Stored for five appends to a file of 100 MB", "MB", ours, "the file", 100, 1.2}.add()
	row{"The same", "MB", ours, "restic", megabytesIn(repository), 0}.add()
}
