//go:build linux

package bench

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/app/replay"
	"tickmark/app/report"
)

// linear is the most that ten times the size may cost, with room for sorting and for caches that miss.
const linear = 15.0

func BenchmarkReport(b *testing.B) {
	d, streams := newDesk(b), b.TempDir()
	measure(b, "tracker", "Reading70MB", "1x", "-streams", streams)
	script, err := filepath.Abs("parse.js")
	d.Must(err)
	node, err := exec.LookPath("node")
	d.Must(err)
	for _, shape := range []struct{ file, what string }{{"typing", "streamed text"}, {"results", "command output"}} {
		path := filepath.Join(streams, shape.file+".jsonl")
		var ours, theirs timings
		for range 7 {
			ours.time(func() { d.Run("report", path) })
			theirs.time(func() { d.Must(d.Other(node, script, path).Run()) })
		}
		row{"Report on a 70 MB stream, mostly " + shape.what, "ms", ours.median(), "Node", theirs.median(), 0.5}.add()
	}
	path := filepath.Join(streams, "typing.jsonl")
	peak := func() float64 { return d.peakOf(d.Start(d.Command("report", path))) }
	whole := peak()
	d.Must(os.Truncate(path, 35e6))
	row{"Its peak memory", "MiB", whole, "half the stream", peak(), 1.1}.add()
}

func BenchmarkRestore(b *testing.B) {
	d, random := newDesk(b), rand.New(rand.NewPCG(3, 0))
	d.On("Clear out", agenttest.Do(agenttest.Shell("rm -r notes", "Delete the notes")))
	var took [2]timings
	for round := range 6 {
		folder, files := d.NewFolder(fmt.Sprint(round)), map[string]string{}
		for n := range []int{200, 2000}[round%2] {
			files[fmt.Sprintf("notes/%d/%d.txt", n/50, n)] = prose(random, 2500)
		}
		agenttest.WriteFiles(b, folder, files)
		asked := len(d.Requests())
		app := d.Open("--prompt", "Clear out", folder)
		d.Until("the job ends", 100*time.Millisecond, func() bool { return len(d.Requests()) > asked && d.Report("last").Outcome == "done" })
		app.End(syscall.SIGTERM)
		took[round%2].time(func() { d.Run("restore", "--yes", "last") })
		if back, _ := filepath.Glob(filepath.Join(folder, "notes", "*", "*")); len(back) != len(files) {
			b.Fatalf("%d of %d files came back", len(back), len(files))
		}
	}
	row{"Restore of 2,000 deleted files", "ms", took[1].median(), "200 files", took[0].median(), linear}.add()
}

func BenchmarkExport(b *testing.B) {
	var took [2]timings
	for size, tasks := range []int{50, 500} {
		_, job := madeUpJob(rand.New(rand.NewPCG(4, 0)), "/shop", tasks, false, time.Now())
		for range 15 {
			took[size].time(func() { report.HTML(report.Job{Job: job}, time.Now()) })
		}
	}
	row{"Export of 500 tasks as a web page", "ms", took[1].median(), "50 tasks", took[0].median(), linear}.add()
}

// transcript makes up what Claude Code keeps of a conversation in a terminal.
func transcript(size int) []byte {
	random := rand.New(rand.NewPCG(5, 0))
	var out bytes.Buffer
	line := func(role, content string) {
		fmt.Fprintf(&out, `{"isSidechain":false,"type":%q,"message":{"role":%[1]q,"content":%s},"uuid":"%036d",`+
			`"timestamp":"2027-01-02T09:07:08.126Z","cwd":"/shop","sessionId":"c"}`+"\n", role, content, out.Len())
	}
	line("user", `"Keep the books"`)
	for n := 0; out.Len() < size; n++ {
		line("assistant", fmt.Sprintf(`[{"type":"text","text":%q}]`, prose(random, 40)))
		line("assistant", fmt.Sprintf(`[{"type":"tool_use","id":"toolu_%d","name":"Bash","input":{"command":"cat week%[1]d.txt"}}]`, n))
		line("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":"toolu_%d","content":%q}]`, n, prose(random, 500)))
	}
	return out.Bytes()
}

func BenchmarkTranscript(b *testing.B) {
	path := filepath.Join(b.TempDir(), "transcript.jsonl")
	var took [2]timings
	for size, bytes := range []int{5e6, 50e6} {
		if err := os.WriteFile(path, transcript(bytes), 0o600); err != nil {
			b.Fatal(err)
		}
		for range 7 {
			took[size].time(func() {
				if job, err := replay.ReadRecording(path, false); err != nil || job.Entries.Len() < bytes/5000 {
					b.Fatal("the transcript was not read: ", err)
				}
			})
		}
	}
	row{"Opening a terminal transcript of 50 MB", "ms", took[1].median(), "5 MB", took[0].median(), linear}.add()
}
