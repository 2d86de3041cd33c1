package supervisor_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sirupsen/logrus"
	logtest "github.com/sirupsen/logrus/hooks/test"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/tracker"
)

// timings are reported by their median, which a busy machine disturbs least.
type timings []time.Duration

func (t timings) ms() float64 { return slices.Sorted(slices.Values(t))[len(t)/2].Seconds() * 1000 }

func BenchmarkStartToFirstRequest(b *testing.B) {
	s := openStory(b, nil)
	start := func() time.Duration {
		earlier, pressed := len(s.Requests()), time.Now()
		s.start(say("Hello"))
		s.ends(tracker.Done)
		s.must(s.job.Delete())
		s.job.Release()
		return s.Requests()[earlier].Time.Sub(pressed)
	}
	start() // The first also asks the login shell for its PATH.
	var cold, warmed timings
	for b.Loop() {
		cold = append(cold, start())
		s.warm()
		time.Sleep(time.Second) // The person types.
		warmed = append(warmed, start())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(cold.ms(), "cold-ms")
	b.ReportMetric(warmed.ms(), "warmed-ms")
	b.ReportMetric(cold.ms()/warmed.ms(), "cold/warmed")
}

// BenchmarkClaudesWait times how long calls are held in a copy of the Go distribution. Git saves
// the same changes in a shadow repository.
func BenchmarkClaudesWait(b *testing.B) {
	s := openStory(b, nil)
	root, err := exec.Command("go", "env", "GOROOT").Output()
	s.must(err)
	s.must(os.CopyFS(s.Folder, os.DirFS(strings.TrimSpace(string(root)))))
	shadow := filepath.Join(b.TempDir(), "shadow")
	git := func(args ...string) {
		cmd := exec.Command("git", slices.Concat([]string{"--git-dir", shadow, "--work-tree", s.Folder}, args)...)
		cmd.Dir, cmd.Env = s.Folder, s.Env
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("git %v: %v\n%s", args, err, output)
		}
	}
	saveWithGit := func() time.Duration {
		began := time.Now()
		git("add", "-A")
		git("write-tree")
		return time.Since(began)
	}
	git("init")
	saveWithGit()
	time.Sleep(3 * time.Second) // Both tools read again what was written just before they looked.
	saveWithGit()
	s.start(shell("touch first.txt"))
	s.ends(tracker.Done)

	log := logtest.NewGlobal()
	logrus.SetLevel(logrus.DebugLevel)
	defer logrus.SetLevel(logrus.InfoLevel)
	var boundary, command, shadowed timings
	for id := 1; b.Loop(); id += 2 {
		log.Reset()
		name, thinking := fmt.Sprint("page", id), agenttest.Sleep(500*time.Millisecond)
		// In one reply, the write arrives while the boundary's own look at the folder is still running.
		s.followUp(plan("One", "Two"), mark(id, "in_progress"),
			do(thinking, agenttest.Shell("touch "+name, "")),
			do(thinking, agenttest.Update(fmt.Sprint(id), "completed"), agenttest.Update(fmt.Sprint(id+1), "in_progress"), agenttest.Write(name+".txt", name)),
			do(thinking, agenttest.Update(fmt.Sprint(id+1), "completed")))
		s.ends(tracker.Done)
		waited := map[agent.Tool]time.Duration{}
		for _, entry := range log.AllEntries() {
			if tool, ok := entry.Data["tool"].(agent.Tool); ok {
				waited[tool] += entry.Data["waited"].(time.Duration)
			}
		}
		boundary, command = append(boundary, waited[agent.ToolTasks]+waited[agent.ToolWrite]), append(command, waited[agent.ToolShell])
		time.Sleep(200 * time.Millisecond) // The job's index is written.
		shadowed = append(shadowed, saveWithGit())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(shadowed.ms(), "git-ms")
	b.ReportMetric(boundary.ms(), "boundary-ms")
	b.ReportMetric(boundary.ms()/shadowed.ms(), "boundary/git")
	b.ReportMetric(command.ms(), "command-ms")
	b.ReportMetric(command.ms()/shadowed.ms(), "command/git")
}
