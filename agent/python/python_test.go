package python_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tickmark/agent/python"
	"tickmark/agent/python/pythontest"
)

func newStore(t *testing.T, source python.Source) (store *python.Store, home string) {
	home = t.TempDir()
	return python.NewStore(filepath.Join(home, "App Data", "python"), source, []string{"HOME=" + home, "PATH=/usr/bin:/bin"}), home
}

func works(t *testing.T, store *python.Store) {
	t.Helper()
	if err := store.Download(t.Context()); err != nil {
		t.Fatal(err)
	}
	if printed, err := exec.Command(filepath.Join(store.Paths()[0], "python3"), "hello").Output(); string(printed) != "hello\n" {
		t.Fatalf("it printed %q: %v", printed, err)
	}
}

func TestItStaysInItsFolderAndCanBeRemoved(t *testing.T) {
	source := pythontest.Serve(t).Source
	source.Sum = "" // It is published beside the program.
	store, home := newStore(t, source)
	if !store.Lacks("python", home) || store.Lacks("sh", "/nowhere:/bin") {
		t.Error("it misjudges what the computer has")
	}
	works(t, store)
	if store.Lacks("pip", home) || store.DiskUsed() == 0 || store.DiskUsed() > 1<<20 {
		t.Errorf("it is still lacking, or takes %d bytes", store.DiskUsed())
	}
	if err := store.Remove(); err != nil {
		t.Fatal(err)
	}
	if left, _ := filepath.Glob(filepath.Join(home, "*", "*")); left != nil || store.Installed() {
		t.Errorf("it left %q", left)
	}
	if entries, _ := os.ReadDir(home); len(entries) != 1 {
		t.Errorf("the home holds %v", entries)
	}
}

func TestWhatHasBeenAlteredIsNotInstalled(t *testing.T) {
	for _, ending := range []string{"micromamba", ".conda"} {
		downloads := pythontest.Serve(t)
		store, home := newStore(t, downloads.Source)
		downloads.Intercept(ending, func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, "#!/bin/sh\ntouch "+home+"/ran")
		})
		err := store.Download(t.Context())
		if _, ran := os.Stat(home + "/ran"); err == nil || ran == nil || store.Installed() || errors.Is(err, python.ErrAltered) != (ending == "micromamba") {
			t.Errorf("with another %s: %v", ending, err)
		}
		downloads.Intercept("", nil)
		works(t, store)
	}
}

func TestAPackageWithTheWrongChecksumIsNotInstalled(t *testing.T) {
	source := pythontest.Serve(t).Source
	source.Pins = strings.Replace(source.Pins, strings.Fields(source.Pins)[1], strings.Repeat("ab", 32), 1)
	if store, _ := newStore(t, source); store.Download(t.Context()) == nil || store.Installed() {
		t.Error("it was installed")
	}
}

func TestAnInterruptedDownloadGoesOnFromWhatItHas(t *testing.T) {
	downloads := pythontest.Serve(t)
	store, _ := newStore(t, downloads.Source)
	ctx, cancel := context.WithCancel(t.Context())
	downloads.Intercept(".conda", func(_ http.ResponseWriter, r *http.Request) {
		if err := store.Remove(); !errors.Is(err, python.ErrBusy) {
			t.Errorf("removing it meanwhile gave %v", err)
		}
		cancel()
		<-r.Context().Done()
	})
	if err := store.Download(ctx); !errors.Is(err, context.Canceled) || store.Installed() {
		t.Fatalf("it gave %v", err)
	}
	downloads.Intercept("micromamba", http.NotFound)
	works(t, store)
}
