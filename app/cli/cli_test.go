package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tickmark/app/backend"
	"tickmark/app/cli"
	"tickmark/app/instance"
)

type result struct {
	code     int
	out, err string
	launch   *instance.Launch
}

func run(data, home string, args ...string) result {
	var r result
	var out, err bytes.Buffer
	r.code = cli.Program{
		Version: "1.2.3", Config: backend.Config{Data: data, Home: home}, Stdout: &out, Stderr: &err,
		Window: func(launch instance.Launch) error {
			r.launch = &launch
			return nil
		},
	}.Run(args)
	r.out, r.err = out.String(), err.String()
	return r
}

func TestWhatMakesNoSenseIsNamed(t *testing.T) {
	data, letter := t.TempDir(), filepath.Join(t.TempDir(), "letter.jsonl")
	if err := os.WriteFile(letter, []byte("Dear baker,\n{\"a\": 1}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args []string
		code int
		says string
	}{
		{[]string{"--colour"}, 2, "-colour"},
		{[]string{"Bakery", "site"}, 2, "needs quotes"},
		{[]string{"report"}, 2, "name a job"},
		{[]string{"report", "last"}, 1, "no such job"},
		{[]string{"report", "gone.jsonl"}, 1, "gone.jsonl"},
		{[]string{"report", letter}, 1, "neither a recorded Claude Code stream nor"},
		{[]string{"restore", "--yes", "--before-task", "", "last"}, 2, "needs the id of a task"},
		{[]string{"restore", "--yes", "--task", "", "last"}, 2, "needs the id of a task"},
		{[]string{"restore", "--task", "1", "--before-task", "2", "last"}, 2, "not both"},
		{[]string{"restore", "abc"}, 1, "no such job"},
		{[]string{"compare", letter}, 2, "name two files"},
		{[]string{"compare", letter, "gone.xlsx"}, 1, "gone.xlsx"},
	} {
		if r := run(data, data, c.args...); r.code != c.code || !strings.Contains(r.err, c.says) || r.launch != nil {
			t.Errorf("%q: exit %d, %q", c.args, r.code, r.err)
		}
	}
}

func TestTheWindowGetsWholePathsWhereverTheFlagsAre(t *testing.T) {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	folder := filepath.Join(home, "Café 2026 (コピー)")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(home)
	for _, typed := range []string{"Café 2026 (コピー)", `"~/Café 2026 (コピー)" `, folder + "/"} {
		r := run(home, home, typed, "--prompt", "-- $(hello)")
		if want := (instance.Launch{Folder: folder, Prompt: "-- $(hello)"}); r.launch == nil || *r.launch != want {
			t.Errorf("%q gave %+v", typed, r.launch)
		}
	}
	if r := run(home, home, "--version"); r.out != "Tickmark 1.2.3\n" || r.launch != nil {
		t.Errorf("--version gave %+v", r)
	}
}

func TestAReportCannotSteerTheTerminal(t *testing.T) {
	stream := filepath.Join(t.TempDir(), "job.jsonl")
	lines := `{"type":"assistant","session_id":"s","message":{"content":[{"type":"tool_use","id":"a","name":"TaskCreate","input":{}}]}}
{"type":"user","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"a"}]},"tool_use_result":{"task":{"id":"1","subject":"Wipe \u001b[2J it"}}}
`
	if err := os.WriteFile(stream, []byte(lines), 0o600); err != nil {
		t.Fatal(err)
	}
	if r := run("", "", "report", stream); strings.Contains(r.out, "\x1b") || !strings.Contains(r.out, "Wipe [U+001B][2J it") {
		t.Errorf("the report reads %q", r.out)
	}
	var report struct {
		Outcome string
		Tasks   []struct{ ID, Subject, Status string }
	}
	if err := json.Unmarshal([]byte(run("", "", "report", stream, "--json").out), &report); err != nil {
		t.Fatal(err)
	}
	if report.Outcome != "unknown" || len(report.Tasks) != 1 || report.Tasks[0].Subject != "Wipe \x1b[2J it" || report.Tasks[0].Status != "pending" {
		t.Errorf("the JSON holds %+v", report)
	}
}
