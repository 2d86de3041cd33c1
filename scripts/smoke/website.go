package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"tickmark/agent/agenttest"
)

var pages = []string{"style.css", "index.html", "about.html"}

// hasFence says whether a program has to run with no card, which it does only if the fence passes its self-test.
const hasFence = runtime.GOOS != "windows"

// replies plans one task for each page, and then does them in turn. A program writes the last.
func replies() []agenttest.Step {
	var plan []agenttest.Block
	var work []agenttest.Step
	for i, page := range pages {
		id, write := strconv.Itoa(i+1), agenttest.Write(page, page)
		if hasFence && i == len(pages)-1 {
			write = agenttest.Shell(fmt.Sprintf(`awk 'BEGIN { printf "%s" > "%[1]s" }'`, page), "Write the last page")
		}
		plan = append(plan, agenttest.Create("Create "+page, "Creating "+page))
		work = append(work, agenttest.Do(agenttest.Update(id, "in_progress")), agenttest.Do(write), agenttest.Do(agenttest.Update(id, "completed")))
	}
	return append([]agenttest.Step{agenttest.Do(plan...)}, work...)
}

// buildWebsite does a job from start to end, checks its report, and takes it back.
func (t trial) buildWebsite() error {
	const prompt = "Make a website for the bakery"
	t.On(prompt, replies()...)
	earlier := t.report().ID
	window, err := t.open(prompt)
	if err != nil {
		return err
	}
	var got report
	err = window.until("the job has ended", func() bool { got = t.report(); return got.ID != "" && got.ID != earlier && got.Outcome != "running" })
	if window.kill(); err != nil || got.Outcome != "done" || len(got.Tasks) != len(pages) {
		return errors.Join(err, fmt.Errorf("want %d tasks done, got %+v", len(pages), got))
	}
	for i, task := range got.Tasks {
		if task.Status != "completed" || len(task.Files) != 1 || task.Files[0].Path != pages[i] || task.Files[0].Change != "added" {
			return fmt.Errorf("want task %d to have added %s, got %+v", i+1, pages[i], task)
		}
		if text, err := os.ReadFile(filepath.Join(t.Folder, pages[i])); err != nil || string(text) != pages[i] {
			return errors.Join(err, fmt.Errorf("%s holds %q", pages[i], text))
		}
	}
	if !hasFence {
		return t.goBack(pages[0])
	}
	return t.goBack("is in the Bin")
}
