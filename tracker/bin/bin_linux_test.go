package bin

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
)

func TestFoldersOfOneNameAllReachTheBin(t *testing.T) {
	data := t.TempDir()
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_DATA_HOME", data)
	xdg.Reload()
	for _, want := range []string{"Café 100%", "Café 100% 2"} {
		dir := filepath.Join(data, "Café 100%")
		if err := os.MkdirAll(filepath.Join(dir, want), 0o700); err != nil {
			t.Fatal(err)
		}
		name, err := Put(t.Context(), dir)
		_, moved := os.Stat(filepath.Join(data, "Trash", "files", want, want))
		info, _ := os.ReadFile(filepath.Join(data, "Trash", "info", want+".trashinfo"))
		if name != want || err != nil || moved != nil || !strings.Contains(string(info), "/Caf%C3%A9%20100%25") {
			t.Errorf("%q, %v, %v, with the note %q", name, err, moved, info)
		}
	}
	if _, err := Put(t.Context(), filepath.Join(data, "missing")); err == nil {
		t.Error("a folder that is not there was put in the Bin")
	}
	if notes, _ := os.ReadDir(filepath.Join(data, "Trash", "info")); len(notes) != 2 {
		t.Errorf("the Bin has %d notes", len(notes))
	}
}
