package trust

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// Limits, far above real use, that keep an inspection quick.
const (
	maxFileSize  = 4 << 20  // A larger file is known by its size and date.
	maxTotalSize = 64 << 20 // So is every file after this much has been read.
	maxEntries   = 20_000   // The walk ends at the folder that passes this, and names it as unreadable.
)

var errNotRead = errors.New("not a regular file of a readable size")

// place is a file or folder together with the root whose settings it is part of.
type place struct{ root, path string }

// scan is the state of one inspection.
type scan struct {
	folder    string
	digests   map[string]string
	described map[string]bool
	runs      []Run
	listed    map[Run]bool
	bytesRead int
	words     int      // How many words of commands have been searched for scripts.
	entered   []string // The folders that commands change into.
}

func newScan(folder string) *scan {
	return &scan{folder: folder, digests: map[string]string{}, described: map[string]bool{}, listed: map[Run]bool{}}
}

func (s *scan) add(kind Kind, text string) {
	if run := (Run{kind, text}); text != "" && !s.listed[run] {
		s.listed[run] = true
		s.runs = append(s.runs, run)
	}
}

// file fingerprints a settings file, if it is there, and lists what it would run.
func (s *scan) file(at place) {
	if s.described[at.path] {
		return
	}
	s.described[at.path] = true
	data, err := s.record(at.path)
	describe := describerFor(at)
	switch {
	case absent(err) || describe == nil:
	case err != nil || !describe(s, at, data):
		s.add(Unreadable, filepath.Base(at.path))
	}
}

// record adds a file to the fingerprint, if it is there, and returns its content.
func (s *scan) record(path string) ([]byte, error) {
	if _, err := os.Lstat(path); err != nil {
		return nil, fs.ErrNotExist // What this user cannot see, the CLI cannot load.
	}
	var data []byte
	err := errNotRead
	if s.bytesRead < maxTotalSize {
		data, err = readRegular(path)
		s.bytesRead += len(data)
	}
	if err == nil {
		s.digests[path] = fmt.Sprintf("%x", sha256.Sum256(data))
	} else if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() {
		s.digests[path] = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	} else if !absent(err) {
		s.digests[path] = "unreadable"
	}
	return data, err
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// readRegular never waits on a pipe or reads a device.
func readRegular(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, errNotRead
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

func (s *scan) fingerprint() (files []string, fingerprint string) {
	if len(s.digests) == 0 {
		return nil, ""
	}
	files = slices.Sorted(maps.Keys(s.digests))
	sum := sha256.New()
	for _, path := range files {
		fmt.Fprintf(sum, "%s\x00%s\x00", path, s.digests[path])
	}
	return files, hex.EncodeToString(sum.Sum(nil))
}
