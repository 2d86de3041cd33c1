//go:build linux

package bench

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/scripts/stage"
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
		d.answer(placeholder, "key BackSpace")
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
			app, start := d.launchTickmark()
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
	d.quit(app)
	d.Claude = longWinded(b, 100_000)
	app = d.open()
	d.Run("--prompt", "Read everything", d.Folder)
	d.Until("the job ends", time.Second, func() bool { return d.Report("last").Closing == lastWords })
	live := rested(func() []int { return []int{app.Pid} })
	row{"Idle memory", "MiB", idle, "Chromium", chromium, 0.5}.add()
	row{"Idle memory", "MiB", idle, "empty Fyne", fyne, 0}.add()
	row{"Memory with a job of 100,000 events on screen", "MiB", shown, "idle", idle, (idle + 40) / idle}.add()
	row{"Memory after running such a job", "MiB", live, "idle", idle, (idle + 40) / idle}.add()
}

const lastWords = "That was all."

// longWinded returns a stand-in for Claude Code, since the real one would take hours over so many events.
func longWinded(b *testing.B, events int) string {
	random, ids := rand.New(rand.NewPCG(6, 0)), `"session_id":"c"`
	lines := []string{`{"type":"system","subtype":"init","tools":["TaskCreate"],` + ids + `}`}
	add := func(role, block string, args ...any) {
		lines = append(lines, fmt.Sprintf(`{"type":%q,"message":{"role":%[1]q,"content":[%s]},%s}`, role, fmt.Sprintf(block, args...), ids))
	}
	for n := 0; len(lines) < events; n++ {
		if n%5 == 0 {
			add("assistant", `{"type":"text","text":%q}`, prose(random, 40))
		}
		add("assistant", `{"type":"tool_use","id":"toolu_%024d","name":"Read","input":{"file_path":"/shop/%[1]d.txt"}}`, n)
		add("user", `{"type":"tool_result","tool_use_id":"toolu_%024d","content":%q}`, n, prose(random, 60))
	}
	add("assistant", `{"type":"text","text":%q}`, lastWords)
	lines = append(lines, `{"type":"result","subtype":"success",`+ids+`}`)
	return agenttest.StandIn(b, agenttest.Await("Read everything"), agenttest.Print(strings.Join(lines, "\n")))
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
