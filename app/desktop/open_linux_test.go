package desktop

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// TestMain keeps every test away from the desktop of whoever runs it.
func TestMain(m *testing.M) {
	_ = os.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=/dev/null/no-bus")
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fakePrograms makes a PATH of only these programs. The function it returns
// gives the arguments that they got since it was last called.
func fakePrograms(t *testing.T, names ...string) (arguments func() []string) {
	t.Helper()
	dir := t.TempDir()
	record := filepath.Join(dir, "record")
	for _, name := range names {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nprintf '%s\\0' \"$@\" >>\"$PATH/record\"\n"), 0o700))
	}
	t.Setenv("PATH", dir)
	return func() []string {
		data, _ := os.ReadFile(record)
		_ = os.Remove(record)
		return strings.FieldsFunc(string(data), func(r rune) bool { return r == 0 })
	}
}

func TestOnlyWebLinksOpen(t *testing.T) {
	opened := fakePrograms(t, "xdg-open")
	for _, link := range []string{"", "--help", "file:///a.txt", "javascript:alert(1)", "mailto:a@example.com", "example.com", "http:a", "https://", "https://a\n.example"} {
		if err := OpenURL(link); !errors.Is(err, ErrNotWebLink) || len(opened()) > 0 {
			t.Errorf("%q: %v", link, err)
		}
	}
	must(t, OpenURL(` HTTPS://example.com/a b?q=$(x)&r="y" z `))
	if got := opened(); !slices.Equal(got, []string{"https://example.com/a%20b?q=$(x)&r=%22y%22%20z"}) {
		t.Errorf("opened %q", got)
	}
}

func TestDocumentsOpenAndAllElseIsOnlyRevealed(t *testing.T) {
	opened := fakePrograms(t, "xdg-open")
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	t.Chdir(dir)
	documents := []string{"-menu $(x).PDF", "index.html", "Café (コピー).png"}
	others := []string{"run.sh", "menu.pdf.exe", "a.desktop", "a.lnk", "a.js", "a.xlsm", "a.command", "README", "a.pdf "}
	for _, name := range slices.Concat(documents, others) {
		must(t, os.WriteFile(name, []byte("text"), 0o600))
	}
	must(t, errors.Join(
		os.WriteFile("script.txt", []byte("#!/bin/sh\n"), 0o700), os.Symlink("run.sh", "link.pdf"), syscall.Mkfifo("pipe.txt", 0o600),
		os.Mkdir("folder.pdf", 0o700), os.Mkdir("Tool.App", 0o700), os.Symlink("Tool.App", "tool"), os.Mkdir("photos", 0o700),
	))
	check := func(open func(string) error, name, want string) {
		t.Helper()
		must(t, open(name))
		if got := opened(); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: opened %q", name, got)
		}
	}
	for _, name := range documents {
		check(OpenFile, name, filepath.Join(dir, name))
	}
	for _, name := range append(others, "script.txt", "link.pdf", "pipe.txt", "folder.pdf") {
		check(OpenFile, name, dir)
	}
	check(OpenFolder, "photos/", filepath.Join(dir, "photos"))
	for _, name := range []string{"Tool.App/", "tool", "run.sh"} {
		check(OpenFolder, name, dir)
	}
	for _, open := range []func(string) error{OpenFile, OpenFolder, Reveal} {
		if err := open("gone.pdf"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a missing file gave %v", err)
		}
	}
}

func TestAnOpenerThatFailsIsReported(t *testing.T) {
	fakePrograms(t)
	missing := OpenFolder(t.TempDir())
	must(t, os.WriteFile(filepath.Join(os.Getenv("PATH"), "xdg-open"), []byte("#!/bin/sh\nexit 3\n"), 0o700))
	for _, err := range []error{missing, OpenFolder(t.TempDir())} {
		if err == nil || !strings.Contains(err.Error(), "xdg-open") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAlertUsesTheFirstMessageBoxThereIs(t *testing.T) {
	for want, programs := range map[string][]string{
		"--text=<b>\n$(x)":                   {"zenity", "kdialog"},
		"--error=<qt>&lt;b&gt;<br>$(x)</qt>": {"kdialog", "xmessage"},
		"-":                                  {"xmessage"},
	} {
		arguments := fakePrograms(t, programs...)
		Alert("Tickmark", "<b>\n$(x)")
		if got := arguments(); len(got) == 0 || got[len(got)-1] != want {
			t.Errorf("%v got %q", programs, got)
		}
	}
}
