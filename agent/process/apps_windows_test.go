package process

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnAppWithAWindowOutlivesItsFamily(t *testing.T) {
	system := filepath.Join(os.Getenv("SystemRoot"), "System32")
	before := windowOwners()
	p, err := Start(Spec{Path: filepath.Join(system, "cmd.exe"), Args: []string{"/c", "notepad"}, Env: os.Environ()})
	if err != nil {
		t.Fatal(err)
	}
	if !eventually(time.Minute, func() bool { _, theirs, _ := p.child.survey(); return theirs }) {
		p.Kill()
		t.Skip("no window can be opened here, or Notepad is opened by the system")
	}
	opened := windowOwners()
	maps.DeleteFunc(opened, func(pid uint32, _ bool) bool {
		return before[pid] || !strings.HasSuffix(strings.ToLower(describe(pid, true).program), "notepad.exe")
	})
	p.Kill()
	p.Wait()
	for pid := range opened {
		app, err := os.FindProcess(int(pid))
		if err != nil || !windowOwners()[pid] {
			t.Fatal("the app was ended")
		}
		_ = app.Kill()
	}
}
