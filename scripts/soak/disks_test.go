//go:build linux

package soak

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/scripts/stage"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/undo"
)

func TestTheStoresOwnTestsPassOnADiskThatClones(t *testing.T) {
	disk := stage.NewDisk(t, "xfs", t.TempDir(), 4)
	cmd := exec.Command("go", "test", "-count=1", "-v", "-run", "Cloned|Back|LargeFile.*Share|Edit", "tickmark/tracker/checkpoint")
	cmd.Env = append(os.Environ(), "TMPDIR="+disk.Dir)
	if said, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(said), "--- PASS: TestACloned") {
		t.Errorf("%v\n%s", err, said)
	}
}

// A stick has exFAT, here through FUSE: it ignores case, has no modes, and its dates are coarse.
func TestAJobOnAStickGoesBack(t *testing.T) {
	stick, s := stage.NewDisk(t, "exfat", t.TempDir(), 1), stage.New(t)
	s.Folder = filepath.Join(stick.Dir, "shop")
	fill(s, s.Folder, rand.New(rand.NewPCG(*seed, 0)))
	m := midJob{Stage: s, original: stateOf(s, s.Folder)}
	s.On("Tidy up", slices.Concat([]agenttest.Step{
		agenttest.Do(agenttest.Shell("echo 'Oat bread' > MENU.TXT", "The same size")),
		agenttest.Do(agenttest.Shell("echo 'Nut bread' > menu.txt; mv drafts x; mv x Drafts; mv Drafts/0.dat x; mv x Drafts/0.DAT", "Within the same tick")),
	}, tidying)...)
	m.app = s.Open("--prompt", "Tidy up", s.Folder)
	s.Until("the job has begun", 10*time.Millisecond, func() bool { return len(s.Requests()) > 0 })
	m.ends("done", "archive")
	m.ends("done", "drafts/0.dat → Drafts/0.DAT")
	m.quitAndGoBack()
}

// The system caches each spelling of a name apart, so it would still give the old date for the listed one.
func TestAWriteUnderAnotherSpellingIsSeenAtOnceOnAStick(t *testing.T) {
	stick, s := stage.NewDisk(t, "exfat", t.TempDir(), 1), stage.New(t)
	store, err := checkpoint.Open(s.Data, checkpoint.Limits{})
	s.Must(err)
	journal, err := store.Journal("job", stick.Dir)
	s.Must(err)
	defer journal.Close()
	menu, old := filepath.Join(stick.Dir, "menu.txt"), time.Date(2020, 1, 2, 3, 4, 6, 0, time.UTC)
	s.Must(errors.Join(os.WriteFile(menu, []byte("Rye"), 0o600), os.Chtimes(menu, old, old)))
	_, err = journal.Capture(t.Context(), nil)
	s.Must(err)
	_, err = os.Stat(menu) // Reading the file has emptied the cache, and this fills it.
	s.Must(errors.Join(err, os.WriteFile(filepath.Join(stick.Dir, "MENU.TXT"), []byte("Oat"), 0o600)))
	step, err := journal.Capture(t.Context(), nil)
	if s.Must(err); len(step.Changes) != 1 || step.Changes[0].After.ModTime.Equal(old) {
		t.Fatalf("the write was not seen with its date: %d changes", len(step.Changes))
	}
	if change := step.Changes[0]; change.After.Content == change.Before.Content {
		t.Error("the old bytes were taken for the new")
	}
}

func TestASaveOnAStickIsNotOverwrittenByAProgram(t *testing.T) {
	stick, s := stage.NewDisk(t, "exfat", t.TempDir(), 1), stage.New(t)
	s.Folder = filepath.Join(stick.Dir, "shop")
	agenttest.WriteFiles(t, s.Folder, map[string]string{"menu.txt": "Rye"})
	// Looking at the file keeps its old date in the system's cache.
	s.On("Tidy up", agenttest.Do(agenttest.Shell("touch begun; until test -f menu.txt -a -f saved; do sleep 0.01; done; echo Nut > menu.txt", "Rewrite")),
		agenttest.Do(agenttest.Say("It is tidy.")))
	m := midJob{Stage: s, app: s.Open("--prompt", "Tidy up", s.Folder)}
	date := func(name string) (date time.Time) {
		if info, err := os.Stat(filepath.Join(s.Folder, name)); err == nil {
			date = info.ModTime()
		}
		return date
	}
	s.Until("the program runs", 10*time.Millisecond, func() bool { return !date("begun").IsZero() })
	begun := time.Now()
	s.Until("the stick's clock has moved on", 100*time.Millisecond, func() bool {
		agenttest.WriteFiles(t, s.Folder, map[string]string{"clock": "tick"})
		return date("clock").After(begun)
	})
	agenttest.WriteFiles(t, s.Folder, map[string]string{"MENU.TXT": "Oat"})
	agenttest.WriteFiles(t, s.Folder, map[string]string{"saved": ""})
	m.ends("done", "")
	// Nothing is cached under a third spelling.
	if menu, err := os.ReadFile(filepath.Join(s.Folder, "Menu.txt")); string(menu) != "Oat" {
		t.Errorf("the menu is %q: %v", menu, err)
	}
	m.quit()
}

// TestAPowerCutLosesNothing takes what has reached a disk at one moment of a job, without what was still in the
// system's cache. The disk's image is on another disk, which can clone it in one step.
func TestAPowerCutLosesNothing(t *testing.T) {
	s, random := stage.New(t), rand.New(rand.NewPCG(*seed, 1))
	outer := stage.NewDisk(t, "xfs", t.TempDir(), 8)
	s.On("Tidy up", tidying...)
	changed, conflicts := 0, 0
	for round := range max(2, *kills/10) {
		disk := stage.NewDisk(t, []string{"ext4", "xfs"}[round%2], outer.Dir, 3)
		s.UseData(disk.Dir)
		folder, cut := filepath.Join(disk.Dir, "shop"), filepath.Join(outer.Dir, fmt.Sprint("cut", round))
		fill(s, folder, random)
		syscall.Sync()
		original, reply := stateOf(s, folder), len(s.Requests())+3+random.IntN(len(tidying)-1)
		app := s.Open("--prompt", "Tidy up", folder)
		s.Until("the model replies", time.Millisecond, func() bool { return len(s.Requests()) >= reply })
		time.Sleep(time.Duration(random.Int64N(int64(120 * time.Millisecond))))
		s.Must(exec.Command("cp", "--reflink=always", disk.Image, cut).Run())
		app.End(syscall.SIGKILL)
		s.AwaitNoStrays()
		disk.Unmount()
		disk.Mount(cut)
		if original.differences(stateOf(s, folder)) != nil {
			changed++
			conflicts += goBackOverConflicts(s)
			now := stateOf(s, folder)
			// A write that the cut took back leaves its date.
			undated := regexp.MustCompile(` \d+ `)
			for _, name := range original.differences(now) {
				if undated.ReplaceAllString(now[name], "") != undated.ReplaceAllString(original[name], "") {
					t.Fatalf("going back left %s as %q:\n%s", name, now[name], s.Run("report", "last"))
				}
			}
		}
		disk.Unmount()
		s.Must(errors.Join(os.Remove(cut), os.Remove(disk.Image)))
	}
	t.Logf("%d cuts found the folder changed, and %d files half written", changed, conflicts)
}

// goBackOverConflicts undoes the last job as a person does who ticks every conflict. A file whose last write was
// partly lost is one, since it is neither as it was nor as the job left it.
func goBackOverConflicts(s *stage.Stage) (conflicts int) {
	app, err := backend.Open(backend.Config{Data: s.Data, Home: s.Home, Env: s.Env})
	s.Must(err)
	defer app.Close()
	whole := tracker.Target{Reach: tracker.WholeJob}
	s.Must(app.Jobs.With("last", func(j *job.Job) error {
		plan, err := j.Preview(whole)
		choices := undo.Choices{Doubted: undo.NotMine, Seen: &plan, Overwrite: map[string]bool{}}
		for _, item := range plan.Items {
			if item.Conflict {
				choices.Overwrite[item.Path] = true
				conflicts++
			}
		}
		if err == nil {
			_, err = j.GoBack(whole, choices)
		}
		return err
	})())
	return conflicts
}
