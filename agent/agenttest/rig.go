// Package agenttest runs the real Claude Code offline, against a scripted model
// on loopback, with an empty home and a dummy key. For the faults that the real
// one cannot be made to show, it has a misbehaving stand-in.
package agenttest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Rig is a model and a private home in which to run the CLI.
type Rig struct {
	*Model

	Claude string // The path of the CLI.
	Home   string // The CLI's home folder.
	Folder string // An empty folder to work in.

	// Env is the complete environment for the CLI. It does not switch on the
	// task tools, since that is the product's job.
	Env []string

	root string
	test testing.TB // It is nil outside a test.
}

// New returns a rig that is closed when the test ends.
func New(t testing.TB, script Script) *Rig {
	t.Helper()
	rig, err := Start(script)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rig.Close)
	rig.test = t
	for _, steps := range script {
		rig.skipWithoutBash(steps)
	}
	return rig
}

// Start returns a rig for use outside a test. The caller must close it.
func Start(script Script) (*Rig, error) {
	claude := os.Getenv("TICKMARK_TEST_CLAUDE")
	if claude == "" {
		return nil, errors.New("TICKMARK_TEST_CLAUDE is not set: run `make test`, or set it to the full path of a Claude Code binary")
	}
	if _, err := os.Stat(claude); err != nil {
		return nil, fmt.Errorf("TICKMARK_TEST_CLAUDE names no file: %w", err)
	}
	root, err := os.MkdirTemp("", "tickmark-rig")
	if err == nil {
		root, err = filepath.EvalSymlinks(root) // The CLI reports real paths.
	}
	if err != nil {
		return nil, err
	}
	r := &Rig{Model: Serve(script), Claude: claude, Home: filepath.Join(root, "user"), root: root}
	r.Folder = r.NewFolder("project")
	r.Env = slices.Clip(append(systemEnv(r.Home, root),
		"ANTHROPIC_API_KEY=dummy",
		"ANTHROPIC_BASE_URL="+r.URL,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	))
	return r, nil
}

func systemEnv(home, temp string) []string {
	if runtime.GOOS == "windows" {
		return []string{
			"HOME=" + home, "USERPROFILE=" + home, "TEMP=" + temp, "TMP=" + temp,
			"PATH=" + os.Getenv("PATH"), "SystemRoot=" + os.Getenv("SystemRoot"),
		}
	}
	return []string{"HOME=" + home, "TMPDIR=" + temp, "PATH=/usr/bin:/bin", "SHELL=/bin/bash"}
}

// Close stops the model and removes the home with all its folders.
func (r *Rig) Close() {
	r.Model.Close()
	_ = os.RemoveAll(r.root) // A CLI that is still exiting may write once more.
}

// NewFolder makes a folder in the home and returns its path. It panics if it cannot.
func (r *Rig) NewFolder(name string) string {
	folder := filepath.Join(r.Home, name)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		panic(err)
	}
	return folder
}

// Setenv sets a variable in Env. Copies of Env taken earlier do not change.
func (r *Rig) Setenv(key, value string) {
	others := slices.DeleteFunc(slices.Clone(r.Env), func(entry string) bool { return strings.HasPrefix(entry, key+"=") })
	r.Env = slices.Clip(append(others, key+"="+value))
}

// Subscribe signs the CLI in with a dummy subscription, in place of its key.
func (r *Rig) Subscribe() {
	r.Setenv("ANTHROPIC_API_KEY", "")
	r.Setenv("CLAUDE_CODE_OAUTH_TOKEN", "dummy")
}

// StoredTask is a task as the CLI itself keeps it.
type StoredTask struct {
	ID          string   `json:"id"`
	Subject     string   `json:"subject"`
	Description string   `json:"description"`
	ActiveForm  string   `json:"activeForm"`
	Status      string   `json:"status"`
	Owner       string   `json:"owner"`
	Blocks      []string `json:"blocks"`
	BlockedBy   []string `json:"blockedBy"`
}

// TaskStore reads the CLI's own list for a conversation, in the order of its ids.
// It is the oracle for the tracker. Call it between turns: a file that the CLI
// is writing or removing is passed over.
func (r *Rig) TaskStore(conversation string) []StoredTask {
	store := filepath.Join(r.Home, ".claude", "tasks", conversation)
	entries, _ := os.ReadDir(store) // There is no store before the first task.
	var tasks []StoredTask
	for _, entry := range entries {
		var task StoredTask
		data, err := os.ReadFile(filepath.Join(store, entry.Name()))
		if err == nil && filepath.Ext(entry.Name()) == ".json" && json.Unmarshal(data, &task) == nil {
			tasks = append(tasks, task)
		}
	}
	slices.SortFunc(tasks, func(a, b StoredTask) int {
		return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID))
	})
	return tasks
}

// WithoutPython gives the CLI a PATH that has all of the system's programs but Python.
func (r *Rig) WithoutPython() {
	dir := r.NewFolder("programs")
	for _, system := range []string{"/usr/bin", "/bin"} {
		entries, _ := os.ReadDir(system) // A test that misses a program says so.
		for _, entry := range entries {
			if name := entry.Name(); !strings.HasPrefix(name, "python") && !strings.HasPrefix(name, "pip") {
				_ = os.Symlink(filepath.Join(system, name), filepath.Join(dir, name)) // The two folders may be one.
			}
		}
	}
	r.Setenv("PATH", dir)
	// A login shell would put the system's folders back.
	if err := os.WriteFile(filepath.Join(r.Home, ".bash_profile"), []byte("PATH='"+dir+"'\n"), 0o600); err != nil {
		panic(err)
	}
}
