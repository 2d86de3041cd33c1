//go:build linux

package bench

import (
	"testing"
	"time"
)

const launches = 15

func BenchmarkLaunch(b *testing.B) {
	d := newDesk(b)
	empty := d.emptyFyne()
	var ours, typed, fyne, chromium, page timings
	for round := range launches + 1 {
		app, start := d.launchTickmark()
		ours.add(time.Since(start))
		d.answer(placeholder, "key --delay 0 x")
		typed.add(time.Since(start))
		d.still()
		d.answer(placeholder, "key BackSpace")
		d.quit(app)

		app, start = d.launch(empty())
		fyne.add(time.Since(start))
		d.quit(app)

		app, start = d.launch(d.chromium())
		chromium.add(time.Since(start))
		d.Until("the page is painted", pollInterval, func() bool { return d.Screen.At(600, 600) == pageColour })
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
			app, start := d.launchTickmark()
			times.add(time.Since(start))
			d.quit(app)
		}
	}
	row{"Launch with 5,000 stored jobs", "ms", took[many].median(), "with none", took[none].median(), 1.1}.add()
}
