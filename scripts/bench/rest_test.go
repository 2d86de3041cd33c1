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

// rest is how long a program is left alone before its memory is read.
const rest = 8 * time.Second

func BenchmarkMemory(b *testing.B) {
	d := newDesk(b)
	d.storeJob("long", 100_000/eventsPerTask, false)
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
