package process

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAFileThatIsOpenForWritingHasAWriter(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	for flag, want := range map[int]Writer{os.O_RDONLY: Nobody, os.O_RDWR: Stranger} {
		path := filepath.Join(dir, "café.db")
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := os.OpenFile(path, flag, 0)
		if err != nil {
			t.Fatal(err)
		}
		got := NewWriters(t.Context()).Of(path)
		if _ = file.Close(); got != want || NewWriters(t.Context()).Of(path) != Nobody {
			t.Errorf("opened with flag %d, the writer is %d", flag, got)
		}
	}
}
