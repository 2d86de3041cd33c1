package paths

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAFolderBehindAJunctionIsKnownByItsRealPath(t *testing.T) {
	target, link := Real(t.TempDir()), filepath.Join(t.TempDir(), "link")
	_ = exec.Command("cmd", "/c", "mklink", "/J", link, target).Run()
	if err := os.Mkdir(filepath.Join(link, "books"), 0o700); err != nil {
		t.Skip("this system makes no junctions")
	}
	if got, err := Folder(filepath.Join(link, "books")); err != nil || got != filepath.Join(target, "books") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFileThatAnotherProgramHoldsIsInUse(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "open.xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := os.Remove(file.Name()); !InUse(err) {
		t.Errorf("%v is not taken for that", err)
	}
}
