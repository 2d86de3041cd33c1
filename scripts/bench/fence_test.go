//go:build linux

package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tickmark/agent/agenttest"
)

// Commands that are timed, and how often each is run in a job.
const (
	trivial  = "sh -c true"
	workbook = `python3 << 'EOF'
import openpyxl
book = openpyxl.Workbook()
for n in range(3000):
    book.active.append([n, "Flour", n * 1.2, f"=C{n + 1}*2"])
book.save("stock.xlsx")
print(openpyxl.load_workbook("stock.xlsx").active.max_row)
EOF`
	manyFiles = `python3 << 'EOF'
import os, shutil
os.mkdir("many")
for n in range(2000):
    open(f"many/{n}.tmp", "w").write("x")
    os.rename(f"many/{n}.tmp", f"many/{n}.txt")
shutil.rmtree("many")
EOF`
)

var repeats = map[string]int{trivial: 30, workbook: 7, manyFiles: 4}

// BenchmarkFence times each command from the model's reply that holds it to the next request, through the window.
func BenchmarkFence(b *testing.B) {
	d := newDesk(b)
	const allow = `"permissions": {"allow": ["Bash"]}`
	ways := []struct{ name, off, settings string }{
		{"fenced", "", ""}, {"unfenced", "1", allow}, {"sandbox", "1", allow + `, "sandbox": {"enabled": true, "failIfUnavailable": true}`},
	}
	took := map[[2]string]timings{}
	for round := range 3 {
		for _, way := range ways {
			d.Rig.Setenv("TICKMARK_NO_FENCE", way.off)
			agenttest.WriteFiles(b, d.Home, map[string]string{".claude/settings.json": "{" + way.settings + "}"})
			app := d.open()
			for i, command := range []string{trivial, workbook, manyFiles} {
				key := [2]string{way.name, command}
				took[key] = append(took[key], d.timeCommand(fmt.Sprintf("Run %s %d %d.", way.name, round, i), command)...)
			}
			d.quit(app)
		}
	}
	ms := func(way, command string) float64 { return took[[2]string{way, command}].median() }
	row{"A trivial command in the fence", "ms", ms("fenced", trivial), "with none", ms("unfenced", trivial), 1.5}.add()
	row{"A trivial command in the fence", "ms", ms("fenced", trivial), "Claude Code's sandbox", ms("sandbox", trivial), 0.5}.add()
	row{"A script that makes a workbook", "ms", ms("fenced", workbook), "with none", ms("unfenced", workbook), 1.1}.add()
	row{"A script that writes, renames and deletes 2,000 files", "ms", ms("fenced", manyFiles), "with none", ms("unfenced", manyFiles), 0}.add()
}

// timeCommand leaves out the first run, which also starts the shell.
func (d desk) timeCommand(prompt, command string) (took timings) {
	steps := slices.Repeat([]agenttest.Step{agenttest.Do(agenttest.Shell(command, "Run it"))}, 1+repeats[command])
	d.On(prompt, append(steps, agenttest.Do(agenttest.Say(prompt)))...)
	earlier := len(d.Requests())
	d.Run("--prompt", prompt, d.Folder)
	d.Until("the commands have run", 200*time.Millisecond, func() bool { return len(d.Requests()) > earlier+len(steps) })
	requests := d.Requests()[earlier:]
	if last := requests[len(steps)].Text; strings.Contains(last, "Exit code") {
		d.Fatalf("a command failed:\n%s", last)
	}
	for i := 1; i < len(steps); i++ {
		took.add(requests[i+1].Time.Sub(requests[i].Time))
	}
	return took
}
