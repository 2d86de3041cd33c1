//go:build linux

package soak

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/scripts/stage"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

var minutes = flag.Int("minutes", 0, "how long eight jobs are kept at work; at least 12")

// A round outlasts the minute for which an ended job keeps its process, so each is sampled with
// just its own eight.
const (
	lanes      = 8
	roundTasks = 5
	pause      = 5 * time.Second
)

// holdings is what the app holds at the end of a round.
type holdings struct{ goroutines, files, processes, heap, memory float64 }

func TestEightJobsAtATimeLeakNothing(t *testing.T) {
	if *minutes == 0 {
		t.Skip("this takes half an hour; run `make soak`")
	}
	if *minutes < 12 {
		t.Fatal("early and late rounds cannot be compared in less than 12 minutes")
	}
	s := stage.New(t)
	s.On("Keep the books", bookkeeping()...)
	trace, err := os.Create(filepath.Join(t.TempDir(), "trace"))
	s.Must(err)
	defer trace.Close()
	// The runtime lists its goroutines and its heap by itself, so the program is the one that ships.
	cmd := s.Command("--claude", s.Claude)
	cmd.Env, cmd.Stderr = append(cmd.Env, "GODEBUG=gctrace=1,schedtrace=2000,scheddetail=1"), trace
	app := s.Start(cmd)
	s.Until("the app has started", 10*time.Millisecond, func() bool {
		_, err := os.Stat(filepath.Join(s.Data, "logs"))
		return err == nil
	})

	var rounds []holdings
	for start := time.Now(); time.Since(start) < time.Duration(*minutes)*time.Minute; {
		for lane := range lanes {
			s.Run("--prompt", "Keep the books", s.NewFolder(fmt.Sprint("shop", lane)))
		}
		time.Sleep(4 * roundTasks * pause)
		s.Until("all eight are done", time.Second, func() bool {
			done := slices.DeleteFunc(storedJobs(s), func(job history.Summary) bool { return job.Outcome != tracker.Done })
			return len(done) == lanes*(len(rounds)+1)
		})
		time.Sleep(pause)
		rounds = append(rounds, sample(s, app, trace.Name()))
		t.Logf("%4.1f min: %+.0f", time.Since(start).Minutes(), rounds[len(rounds)-1])
	}
	// The first two rounds fill the caches. Memory swings with the collector, so floors are compared.
	early, late := rounds[2:5], rounds[len(rounds)-3:]
	compare := func(what string, slack float64, of func(holdings) float64) {
		floor := func(three []holdings) float64 { return min(of(three[0]), of(three[1]), of(three[2])) }
		if t.Logf("%s: %.0f early, %.0f late", what, floor(early), floor(late)); floor(late) > floor(early)+slack {
			t.Errorf("growth in %s", what)
		}
	}
	compare("goroutines", 2, func(h holdings) float64 { return h.goroutines })
	compare("open files", 2, func(h holdings) float64 { return h.files })
	compare("processes", 0, func(h holdings) float64 { return h.processes })
	compare("live heap in MiB", 3, func(h holdings) float64 { return h.heap })
	compare("memory in MiB", 10, func(h holdings) float64 { return h.memory })
	app.End(syscall.SIGTERM)
	s.AwaitNoStrays()
}

func bookkeeping() []agenttest.Step {
	var plan []agenttest.Block
	var work []agenttest.Step
	think := agenttest.Sleep(pause)
	for n := 1; n <= roundTasks; n++ {
		id := strconv.Itoa(n)
		plan = append(plan, agenttest.Create("Add up week "+id, "Adding up week "+id))
		work = append(work,
			agenttest.Do(think, agenttest.Say(strings.Repeat("The **takings** are in order. ", 8)), agenttest.Update(id, "in_progress")),
			agenttest.Do(think, agenttest.Shell("rm -f week"+id+".txt; date >> ledger.txt", "Start the week afresh")),
			agenttest.Do(think, agenttest.Write("week"+id+".txt", strings.Repeat("bread,3.50\n", 500))),
			agenttest.Do(think, agenttest.Update(id, "completed")))
	}
	return append([]agenttest.Step{agenttest.Do(plan...)}, work...)
}

var (
	// Status 6 is that of a goroutine which has ended.
	living   = regexp.MustCompile(`(?m)^  G\d+: status=[^6]`)
	liveHeap = regexp.MustCompile(`->(\d+) MB, \d+ MB goal`)
)

func sample(s *stage.Stage, app *stage.Process, tracePath string) holdings {
	trace, err := os.ReadFile(tracePath)
	s.Must(err)
	lists, collections := strings.Split(string(trace), "SCHED "), liveHeap.FindAllSubmatch(trace, -1)
	heap, err := strconv.ParseFloat(string(collections[len(collections)-1][1]), 64)
	s.Must(err)
	return holdings{
		goroutines: float64(len(living.FindAllString(lists[len(lists)-2], -1))), heap: heap,
		files: float64(stage.OpenFiles(app.Pid)), processes: float64(len(s.Strays())), memory: stage.Memory(app.Pid),
	}
}
