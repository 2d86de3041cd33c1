// Package pythontest stands in for the places that Python is downloaded from.
package pythontest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"tickmark/agent/python"
)

// Downloads stands in, on loopback, for micromamba's release and for conda-forge. It serves this computer's
// micromamba, and a package whose python3 prints its arguments.
type Downloads struct {
	python.Source

	mu        sync.Mutex
	intercept func(name string, w http.ResponseWriter, r *http.Request) bool
}

// Serve skips the test on a computer with no micromamba.
func Serve(t testing.TB) *Downloads {
	t.Helper()
	program, err := exec.LookPath("micromamba")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs micromamba, and a shell")
	}
	micromamba, err := os.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	const name = "python-1-0"
	files := map[string][]byte{"micromamba": micromamba, name + ".conda": condaPackage(name)}
	files["micromamba.sha256"] = fmt.Appendf(nil, "%x\n", sha256.Sum256(micromamba))
	d := &Downloads{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.mu.Lock()
		intercept, name := d.intercept, path.Base(r.URL.Path)
		d.mu.Unlock()
		if intercept != nil && intercept(name, w, r) {
			return
		} else if files[name] == nil {
			http.NotFound(w, r)
			return
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(files[name]))
	}))
	t.Cleanup(server.Close)
	packed := files[name+".conda"]
	d.Source = python.Source{
		Micromamba: server.URL + "/micromamba", Sum: fmt.Sprintf("%x", sha256.Sum256(micromamba)),
		Channel: server.URL + "/channel", Pins: fmt.Sprintf("noarch/%s.conda %x %d\n", name, sha256.Sum256(packed), len(packed)),
	}
	return d
}

// Intercept has a function answer the requests for the files whose names end so. With nil, all are served.
func (d *Downloads) Intercept(ending string, answer http.HandlerFunc) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.intercept = func(name string, w http.ResponseWriter, r *http.Request) bool {
		if answer == nil || !strings.HasSuffix(name, ending) {
			return false
		}
		answer(w, r)
		return true
	}
}

// condaPackage writes to memory, which cannot fail.
func condaPackage(name string) []byte {
	var packed bytes.Buffer
	outer := zip.NewWriter(&packed)
	part := func(name string) io.Writer {
		w, _ := outer.CreateHeader(&zip.FileHeader{Name: name})
		return w
	}
	_, _ = io.WriteString(part("metadata.json"), `{"conda_pkg_format_version": 2}`)
	for kind, files := range map[string]map[string]string{
		"pkg":  {"bin/python3": "#!/bin/sh\necho \"$@\"\n"},
		"info": {"info/files": "bin/python3\n", "info/index.json": `{"name": "python", "version": "1", "build": "0", "build_number": 0, "depends": [], "subdir": "noarch"}`},
	} {
		compressed, _ := zstd.NewWriter(part(kind + "-" + name + ".tar.zst"))
		archive := tar.NewWriter(compressed)
		for path, content := range files {
			_ = archive.WriteHeader(&tar.Header{Name: path, Mode: 0o755, Size: int64(len(content))})
			_, _ = io.WriteString(archive, content)
		}
		_, _ = archive.Close(), compressed.Close()
	}
	_ = outer.Close()
	return packed.Bytes()
}
