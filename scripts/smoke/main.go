// Command smoke has an installed Tickmark do its main job, away from the checkout:
// build a small website in its window, report on it, and put the folder back.
// TICKMARK_TEST_CLAUDE names the real Claude Code, which talks to a scripted model.
//
//	go run ./scripts/smoke [-data FOLDER] PATH-OF-TICKMARK
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"tickmark/agent/agenttest"
)

const (
	prompt   = "Make a website for the bakery"
	patience = 3 * time.Minute
)

var pages = []string{"style.css", "index.html", "about.html"}

// report is the part of `tickmark report --json` that is checked.
type report struct {
	Outcome string
	Tasks   []struct {
		Status string
		Files  []struct{ Path, Change string }
	}
}

// trial is one Tickmark with a home of its own.
type trial struct {
	*agenttest.Rig
	program string
}

func main() {
	log.SetFlags(0)
	data := flag.String("data", "", "keep the job's history below this folder, not in a temporary one")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: smoke [-data FOLDER] PATH-OF-TICKMARK")
	}
	if err := run(flag.Arg(0), *data); err != nil {
		log.Fatal("smoke: ", err)
	}
	log.Printf("ok: %s finished the website job with %s, and put the folder back", flag.Arg(0), os.Getenv("TICKMARK_TEST_CLAUDE"))
}

func run(program, data string) error {
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	rig, err := agenttest.Start(agenttest.Script{prompt: replies()})
	if err != nil {
		return err
	}
	defer rig.Close()
	rig.Setenv("DISPLAY", os.Getenv("DISPLAY"))
	// Windows finds these folders without looking at the home.
	for _, kind := range []string{"DATA", "STATE", "CONFIG", "CACHE"} {
		rig.Setenv("XDG_"+kind+"_HOME", rig.NewFolder(kind))
	}
	if data != "" {
		rig.Setenv("XDG_DATA_HOME", data)
	}
	t := trial{rig, program}

	got, err := t.doJob()
	if err != nil {
		return err
	}
	if err := t.check(got); err != nil {
		return err
	}
	if out, err := t.command("restore", "--yes", "last").CombinedOutput(); err != nil {
		return fmt.Errorf("restore: %w: %s", err, out)
	}
	if left, err := os.ReadDir(t.Folder); err != nil || len(left) > 0 {
		return errors.Join(err, fmt.Errorf("restore left %v", left))
	}
	return nil
}

// replies plans one task for each page, and then does them in turn.
func replies() []agenttest.Step {
	var plan []agenttest.Block
	var work []agenttest.Step
	for i, page := range pages {
		id := strconv.Itoa(i + 1)
		plan = append(plan, agenttest.Create("Create "+page, "Creating "+page))
		work = append(work,
			agenttest.Do(agenttest.Update(id, "in_progress")),
			agenttest.Do(agenttest.Write(page, page)),
			agenttest.Do(agenttest.Update(id, "completed")))
	}
	return append([]agenttest.Step{agenttest.Do(plan...)}, work...)
}

func (t trial) command(args ...string) *exec.Cmd {
	cmd := exec.Command(t.program, args...)
	cmd.Dir, cmd.Env = t.Home, t.Env
	return cmd
}

// doJob keeps the window open until the job has an outcome.
func (t trial) doJob() (report, error) {
	window := t.command("--claude", t.Claude, "--prompt", prompt, t.Folder)
	window.Stdout, window.Stderr = os.Stdout, os.Stderr
	if err := window.Start(); err != nil {
		return report{}, err
	}
	closed := make(chan struct{})
	go func() { _ = window.Wait(); close(closed) }()
	defer func() { _ = window.Process.Kill(); <-closed }()

	for deadline := time.After(patience); ; {
		var got report
		// There is nothing to report until the job has begun.
		out, _ := t.command("report", "--json", "last").CombinedOutput()
		if json.Unmarshal(out, &got) == nil && got.Outcome != "running" {
			return got, nil
		}
		select {
		case <-closed:
			return got, fmt.Errorf("the window closed by itself: %v", window.ProcessState)
		case <-deadline:
			return got, fmt.Errorf("the job did not end in %v. The last report was: %s", patience, out)
		case <-time.After(500 * time.Millisecond):
		}
	}
}

func (t trial) check(got report) error {
	if got.Outcome != "done" || len(got.Tasks) != len(pages) {
		return fmt.Errorf("want %d tasks done, got %+v", len(pages), got)
	}
	for i, task := range got.Tasks {
		if task.Status != "completed" || len(task.Files) != 1 || task.Files[0].Path != pages[i] || task.Files[0].Change != "added" {
			return fmt.Errorf("want task %d to have added %s, got %+v", i+1, pages[i], task)
		}
		if text, err := os.ReadFile(filepath.Join(t.Folder, pages[i])); err != nil || string(text) != pages[i] {
			return errors.Join(err, fmt.Errorf("%s holds %q", pages[i], text))
		}
	}
	return nil
}
