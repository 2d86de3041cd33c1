package compare

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
)

func side(data []byte) Side {
	if data == nil {
		return Side{}
	}
	return Side{Size: int64(len(data)), Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

func compared(t testing.TB, name string, before, after []byte) Result {
	t.Helper()
	r, err := Files(name, side(before), side(after))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// expect checks a result's kind, counts and lines. Each wanted line starts with one of " +-~#".
func expect(t *testing.T, r Result, kind Kind, want ...string) {
	t.Helper()
	var got, wanted string
	for _, line := range r.Lines {
		got += "\n" + " +-~#"[line.Op:line.Op+1] + line.Text
	}
	for _, line := range want {
		wanted += "\n" + line
	}
	if r.Kind != kind || got != wanted || r.Added != strings.Count(wanted, "\n+") || r.Removed != strings.Count(wanted, "\n-") {
		t.Errorf("got kind %d, +%d -%d:%s\nwant kind %d:%s", r.Kind, r.Added, r.Removed, got, kind, wanted)
	}
}

func expectSizes(t *testing.T, r Result, tooLarge bool) {
	t.Helper()
	if r.Kind != Sizes || r.TooLarge != tooLarge || r.Lines != nil || r.Before != nil || r.After != nil {
		t.Errorf("got kind %d, too large %v; want only sizes, too large %v", r.Kind, r.TooLarge, tooLarge)
	}
}

func TestDamagedFilesGiveSizes(t *testing.T) {
	for _, name := range []string{"a.png", "a.JPG", "a.docx", "a.xlsx", "a.pdf", "a.bin"} {
		expectSizes(t, compared(t, name, []byte("PK\x03\x04\x00"), []byte{}), false)
	}
}

func TestAnOversizedFileIsNotOpened(t *testing.T) {
	r, err := Files("a.txt", Side{}, Side{Size: MaxSize + 1, Open: func() (io.ReadCloser, error) { return nil, fs.ErrInvalid }})
	if err != nil {
		t.Fatal(err)
	}
	expectSizes(t, r, true)
}

func TestAFileThatGrewIsStillHeldToTheLimit(t *testing.T) {
	grown := side(make([]byte, MaxSize+10))
	grown.Size = MaxSize
	r, err := Files("a.txt", Side{}, grown)
	if err != nil {
		t.Fatal(err)
	}
	expectSizes(t, r, true)
}

func TestAFileThatCannotBeOpenedIsAnError(t *testing.T) {
	_, err := Files("a.txt", Side{Open: func() (io.ReadCloser, error) { return nil, fs.ErrPermission }}, Side{})
	if !errors.Is(err, fs.ErrPermission) || !strings.Contains(err.Error(), "a.txt") {
		t.Errorf("got %v", err)
	}
}
