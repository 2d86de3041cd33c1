package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func TestInstallReportsProgressAndIsThenFound(t *testing.T) {
	s := desktop(t, "linux")
	s.env = append(s.env, "PATH=/usr/bin:/bin")
	source := serve(t, answer(200, `printf '\033[32mFetching\033[0m\n10%%\r90%%\r\n'
		mkdir -p ~/.local/bin && touch ~/.local/bin/claude && chmod +x ~/.local/bin/claude; read -r never; printf Done`))
	var lines []string
	if err := Install(t.Context(), source, s.env, func(line string) { lines = append(lines, line) }); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(lines, []string{"Fetching", "10%", "90%", "Done"}) {
		t.Errorf("progress %q", lines)
	}
	s.env = append(s.env, "PATH=")
	s.wantFound(t, "", filepath.Join(s.home(), ".local/bin/claude"))
}

func TestInstallExplainsFailure(t *testing.T) {
	_, env := standIn(t, "")
	const script = "touch ~/ran\n"
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    Error
	}{
		"forbidden":   {answer(403, script), Error{Refused, "403"}},
		"down":        {answer(503, script), Error{Failed, "503"}},
		"web page":    {answer(200, "\n<!DOCTYPE html>\n"+script), Error{Refused, "web page"}},
		"empty":       {answer(200, ""), Error{Failed, "empty"}},
		"huge":        {answer(200, strings.Repeat(script, 1<<19)), Error{Failed, "too large"}},
		"disk full":   {answer(200, "seq 500; echo No space left; exit 1"), Error{Failed, "500\nNo space left"}},
		"silent":      {answer(200, "exit 9"), Error{Failed, "exit code 9"}},
		"loses touch": {answer(200, "echo 'curl: (6) Could not resolve host' >&2; exit 6"), Error{Offline, "resolve"}},
		"hangs up":    {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, Error{Offline, ""}},
		"cut short": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "999")
			fmt.Fprint(w, script)
		}, Error{Offline, "cut short"}},
	} {
		t.Run(name, func(t *testing.T) {
			wantFailure(t, Install(t.Context(), serve(t, c.handler), env, nil), c.want.Reason, c.want.LastWords)
		})
	}

	untrusted := httptest.NewUnstartedServer(answer(200, script))
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	wantFailure(t, Install(t.Context(), untrusted.URL, env, nil), Refused, "certificate")

	// By name, the same server no longer counts as this computer.
	plain := strings.Replace(serve(t, answer(200, script)), "127.0.0.1", "localhost", 1)
	redirect := serve(t, http.RedirectHandler(plain, http.StatusFound).ServeHTTP)
	wantFailure(t, Install(t.Context(), redirect, env, nil), Refused, "secure")

	if _, err := os.Stat(filepath.Join(thisSystem(env).home(), "ran")); err == nil {
		t.Error("a bad download was run")
	}
}

func TestInstallCanBeCancelledAtEitherStage(t *testing.T) {
	_, env := standIn(t, "")
	ctx, cancel := context.WithCancel(t.Context())
	stalled := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if err := Install(ctx, stalled, env, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("downloading: %v", err)
	}
	ctx, cancel = context.WithCancel(t.Context())
	defer cancel()
	slow := serve(t, answer(200, "echo Fetching; sleep 1200"))
	if err := Install(ctx, slow, env, func(string) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("running: %v", err)
	}
}

func TestWindowsRunsItsInstallerInItsOwnPowerShell(t *testing.T) {
	s := desktop(t, "windows")
	s.env = append(s.env, "PSModulePath=elsewhere")
	folder := t.TempDir()
	put(t, s.root, "bin/powershell.exe", "planted")
	_, err := s.installer(folder, nil)
	wantFailure(t, err, Failed, "powershell.exe")

	shell := put(t, s.root, "windows/System32/WindowsPowerShell/v1.0/powershell.exe", "program")
	spec, err := s.installer(folder, []byte("Write-Output ✅"))
	file := filepath.Join(folder, "install.ps1")
	saved, _ := os.ReadFile(file)
	if err != nil || spec.Path != shell || spec.Args[len(spec.Args)-1] != file ||
		slices.Contains(spec.Env, "PSModulePath=elsewhere") || string(saved) != "\uFEFFWrite-Output ✅" {
		t.Errorf("got %+v, %q, %v", spec, saved, err)
	}
}

func TestUpdateRunsItsOwnUpdater(t *testing.T) {
	program, env := standIn(t, `echo "asked to $*"`)
	var said string
	if err := Update(t.Context(), program, env, func(line string) { said = line }); err != nil || said != "asked to update" {
		t.Errorf("got %q, %v", said, err)
	}
	program, env = standIn(t, `echo "getaddrinfo ENOTFOUND" >&2; exit 1`)
	wantFailure(t, Update(t.Context(), program, env, nil), Offline, "ENOTFOUND")
}
