//go:build linux

package soak

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/scripts/stage"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
)

// These kills are aimed at moments that a random one seldom finds.

func newKiller(t *testing.T) *killer {
	return &killer{Stage: stage.New(t), random: rand.New(rand.NewPCG(*seed, 0)), landed: map[string]int{}}
}

// eachRound gives some work a full folder, once for every twenty kills.
func (k *killer) eachRound(work func(folder string, original state)) {
	for round := range max(1, *kills/20) {
		folder := k.NewFolder(fmt.Sprint("shop", round))
		fill(k.Stage, folder, k.random)
		work(folder, stateOf(k.Stage, folder))
	}
}

func (k *killer) awaitPath(pattern string) {
	k.Helper()
	k.Until("there is "+pattern, 200*time.Microsecond, func() bool { found, _ := filepath.Glob(pattern); return found != nil })
}

// churning spoils one file after another, and never ends.
var churning = agenttest.Do(agenttest.Shell(`python3 -c '
import glob, os, time
for name in glob.glob("*/*.dat"):
    open(name, "r+b").write(b"spoilt")
    os.rename(name, name + ".old")
    time.sleep(0.002)
time.sleep(600)'`, "Convert the files"))

func TestAKillDuringAProgram(t *testing.T) {
	k := newKiller(t)
	k.On("Convert", churning)
	k.eachRound(func(folder string, original state) {
		app := k.Open("--prompt", "Convert", folder)
		k.awaitPath(folder + "/*/*.old")
		k.kill(app, 250*time.Millisecond)
		goesBackTo(k.Stage, folder, original)
	})
}

func TestAKillDuringAMoveToTheBin(t *testing.T) {
	k := newKiller(t)
	k.On("Report", agenttest.Do(agenttest.Shell("mkdir out; for n in $(seq 800); do echo $n > out/$n.txt; done", "Write the reports")))
	k.eachRound(func(folder string, original state) {
		app := k.Open("--prompt", "Report", folder)
		k.awaitPath(folder + "/out")
		awaitEnding(k.Stage)
		app.End(syscall.SIGTERM)
		restore := k.Start(k.Command("restore", "--yes", "last"))
		k.awaitPath(filepath.Join(k.Data, "removed", filepath.Base(folder)+",*"))
		k.kill(restore, 10*time.Millisecond)
		goesBackTo(k.Stage, folder, original)
		copies, err := checkpoint.Open(filepath.Join(k.Data, "checkpoints"), checkpoint.Limits{})
		k.Must(err)
		if held, err := copies.LastCopies(t.Context(), k.Report("last").ID); err != nil || len(held) != 800 {
			t.Fatalf("the store holds %d of the files that the undo removed: %v", len(held), err)
		}
	})
}

func TestAKillDuringAMigration(t *testing.T) {
	const jobs = 2000
	k := newKiller(t)
	for range max(1, *kills/20) {
		k.UseReleasedData(jobs)
		report := k.Start(k.Command("report", "last"))
		k.awaitPath(filepath.Join(k.Data, "history.db.before-upgrade*"))
		k.kill(report, 150*time.Millisecond)
		stored := storedJobs(k.Stage)
		if len(stored) != jobs || k.Report(stored[jobs/2].ID).Closing != k.Report("last").Closing {
			t.Fatalf("%d of %d jobs are left, or one differs", len(stored), jobs)
		}
		if left, _ := filepath.Glob(filepath.Join(k.Data, "*before-upgrade*")); left != nil {
			t.Fatalf("%q is left over", left)
		}
	}
}

func TestAKillDuringAScheduledRun(t *testing.T) {
	k := newKiller(t)
	k.On("Convert", churning)
	k.eachRound(func(folder string, original state) {
		k.UseData(t.TempDir())
		store, err := history.Open(k.Data)
		k.Must(err)
		// It was last due twelve hours ago.
		due := time.Now().Add(-12 * time.Hour)
		k.Must(errors.Join(store.Choices().Save(history.Saved{
			ID: "daily", Name: "Daily", Request: "Convert", Folders: paths.Folders{Folder: folder}, Programs: true,
			When: history.When{Every: history.Daily, Minute: 60 * due.Hour()}, Record: history.Record{Since: due.AddDate(0, 0, -3).UnixMilli()},
		}), store.Close()))
		app := k.Open()
		k.awaitPath(folder + "/*/*.old")
		k.kill(app, 250*time.Millisecond)

		app = k.Open()
		k.Until("the run is counted", 50*time.Millisecond, func() bool {
			store, err := history.Open(k.Data)
			k.Must(err)
			defer store.Close()
			saved, err := store.Choices().SavedJobs()
			return err == nil && saved[0].Record.Run == ""
		})
		app.End(syscall.SIGTERM)
		if runs := storedJobs(k.Stage); len(runs) != 1 {
			t.Fatalf("there are %d runs", len(runs))
		}
		goesBackTo(k.Stage, folder, original)
	})
}
