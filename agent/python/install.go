package python

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"tickmark/agent/process"
)

// ErrAltered says that micromamba was not what it should be.
var ErrAltered = errors.New("the download does not match its checksum")

// passed matches the variables that micromamba is given. Others could send it to another channel.
var passed = regexp.MustCompile(`(?i)^((HTTPS?|NO|ALL)_PROXY|SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE|SYSTEMROOT|COMSPEC|PATH|PATHEXT)=`)

func (s *Store) install(ctx context.Context) error {
	work := s.work()
	program, built, list := filepath.Join(work, "micromamba"), filepath.Join(work, "built"), filepath.Join(work, "packages.txt")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	err := errors.Join(os.MkdirAll(work, 0o700), os.RemoveAll(built), os.WriteFile(list, []byte(s.source.specification()), 0o600))
	if err != nil {
		return err
	}
	watching, stop := context.WithCancel(ctx)
	defer stop()
	go s.watch(watching)
	if err := s.fetchMicromamba(ctx, program); err != nil {
		return err
	}
	env := slices.DeleteFunc(slices.Clone(s.env), func(variable string) bool { return !passed.MatchString(variable) })
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"} {
		env = append(env, name+"="+work)
	}
	var complaint bytes.Buffer
	_, code, err := process.Output(ctx, process.Spec{Path: program, Env: env, Dir: work, Stderr: &complaint, Args: []string{
		"create", "--yes", "--quiet", "--no-rc", "--no-env", "--no-shortcuts", "--override-channels", "--channel", s.source.Channel,
		"--root-prefix", filepath.Join(work, "cache"), "--prefix", built, "--relocate-prefix", s.Dir(), "--file", list,
	}})
	if err != nil {
		return err
	} else if code != 0 {
		return fmt.Errorf("micromamba failed: %.2000s", strings.TrimSpace(complaint.String()))
	}
	if runtime.GOOS == "windows" {
		// Otherwise that name opens the Microsoft Store.
		if err := os.Link(filepath.Join(built, "python.exe"), filepath.Join(built, "python3.exe")); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return os.Rename(built, s.Dir())
}

// watch measures the download by what has arrived, leaving out the packages that have been unpacked.
func (s *Store) watch(ctx context.Context) {
	// A package is unpacked into a folder called name-version-build.
	unpacked := func(name string) bool { return name == "built" || strings.Count(name, "-") >= 2 }
	for ticks := time.Tick(200 * time.Millisecond); ; {
		select {
		case <-ticks:
			s.report(sizeOf(s.work(), unpacked))
		case <-ctx.Done():
			return
		}
	}
}

// fetchMicromamba leaves a program at path that has the right checksum, or fails.
func (s *Store) fetchMicromamba(ctx context.Context, path string) error {
	sum := s.source.Sum
	if sum == "" {
		var published strings.Builder
		if err := fetch(ctx, s.source.Micromamba+".sha256", &published); err != nil {
			return err
		}
		sum = fmt.Sprintf("%.64s", published.String())
	}
	sound := func() bool {
		content, err := os.ReadFile(path)
		return err == nil && fmt.Sprintf("%x", sha256.Sum256(content)) == sum
	}
	if sound() {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o700)
	if err != nil {
		return err
	}
	if err := errors.Join(fetch(ctx, s.source.Micromamba, file), file.Close()); err != nil {
		return err
	}
	if !sound() {
		return errors.Join(ErrAltered, os.Remove(path))
	}
	return nil
}

func fetch(ctx context.Context, address string, to io.Writer) error {
	const most = 100 << 20
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", address, response.Status)
	}
	_, err = io.Copy(to, io.LimitReader(response.Body, most))
	return err
}
