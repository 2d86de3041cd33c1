//go:build linux

package bench

import (
	"image"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/scripts/stage"
)

const launches = 15

func BenchmarkLaunch(b *testing.B) {
	d := newDesk(b)
	empty, prompt := d.emptyFyne(), image.Rect(385, 180, 1040, 340)
	var ours, typed, fyne, chromium, page timings
	for round := range launches + 1 {
		app, start := d.launch(d.tickmark())
		ours.add(time.Since(start))
		d.answer(prompt, "key --delay 0 x")
		typed.add(time.Since(start))
		d.answer(prompt, "key BackSpace")
		d.quit(app)

		app, start = d.launch(empty())
		fyne.add(time.Since(start))
		d.quit(app)

		app, start = d.launch(d.chromium())
		chromium.add(time.Since(start))
		d.Until("the page is painted", glance, func() bool { return d.Screen.At(600, 600) == pageColour })
		page.add(time.Since(start))
		d.quit(app)
		if round == 0 {
			// Each has now made its profile and its caches of fonts and shaders.
			ours, typed, fyne, chromium, page = nil, nil, nil, nil, nil
		}
	}
	row{"Launch to a painted window", "ms", ours.median(), "Chromium, its first pixels", chromium.median(), 1 / 1.3}.add()
	row{"Launch to a painted window", "ms", ours.median(), "empty Fyne", fyne.median(), 1.3}.add()
	row{"Launch to a typed letter on screen", "ms", typed.median(), "Chromium, its empty page", page.median(), 1 / 1.3}.add()
}

func BenchmarkLaunchWithHistory(b *testing.B) {
	d := newDesk(b)
	none, many := d.NewFolder("none"), d.NewFolder("many")
	d.UseData(many)
	d.storeJobs(5000)
	took := map[string]*timings{none: {}, many: {}}
	for range launches {
		for data, times := range took {
			d.UseData(data)
			app, start := d.launch(d.tickmark())
			times.add(time.Since(start))
			d.quit(app)
		}
	}
	row{"Launch with 5,000 stored jobs", "ms", took[many].median(), "with none", took[none].median(), 1.1}.add()
}

// rest is how long a program is left alone before its memory is read.
const rest = 8 * time.Second

func BenchmarkMemory(b *testing.B) {
	d := newDesk(b)
	d.storeJob("long", 100_000/eventsPerTask, 1)
	empty := d.emptyFyne()
	rested := func(pids func() []int) float64 {
		time.Sleep(rest)
		return stage.Memory(pids()...)
	}
	// Each runs alone, so that none shares its libraries with another.
	app, _ := d.launch(d.chromium())
	chromium := rested(d.Strays)
	d.quit(app)
	app, _ = d.launch(empty())
	fyne := rested(d.Strays)
	d.quit(app)
	app = d.open()
	idle := rested(d.Strays)
	d.openJob(0)
	d.answer(sidePane, "key ctrl+3")
	shown := rested(d.Strays)
	d.answer(jobSummary, "key ctrl+n")
	left := rested(d.Strays)
	d.quit(app)
	row{"Idle memory", "MiB", idle, "Chromium", chromium, 0.5}.add()
	row{"Idle memory", "MiB", idle, "empty Fyne", fyne, 0}.add()
	row{"Memory with a job of 100,000 events on screen", "MiB", shown, "idle", idle, (idle + 40) / idle}.add()
	row{"Memory after leaving that job", "MiB", left, "idle", idle, (idle + 40) / idle}.add()
}

func BenchmarkCPU(b *testing.B) {
	const watch = 20 * time.Second
	d := newDesk(b)
	// The two are watched during the same seconds. A covered window polls like any other.
	empty, _ := d.launch(d.emptyFyne()())
	app := d.open()
	compare := func(what string, most float64) {
		time.Sleep(rest)
		ours, theirs := stage.CPU(app.Pid), stage.CPU(empty.Pid)
		time.Sleep(watch)
		percent := func(used time.Duration) float64 { return 100 * used.Seconds() / watch.Seconds() }
		row{what, "%", percent(stage.CPU(app.Pid) - ours), "empty Fyne", percent(stage.CPU(empty.Pid) - theirs), most}.add()
	}
	compare("Idle CPU, of one core", 1.5)
	d.On("Think", agenttest.Do(agenttest.Create("Think it over", "Thinking it over")), agenttest.Do(agenttest.Update("1", "in_progress")),
		agenttest.Do(agenttest.Wait(make(chan struct{}))))
	d.Run("--prompt", "Think", d.Folder)
	d.Until("the model thinks", 50*time.Millisecond, func() bool { return len(d.Requests()) >= 3 })
	compare("CPU while waiting on the model", 3)
}
