package supervisor_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/agent/agenttest"
)

// files maps names to contents.
type files = map[string]string

// save writes files into the folder, as the person would.
func (s *story) save(content files) { s.Helper(); agenttest.WriteFiles(s.TB, s.Folder, content) }

func (s *story) walk(each func(name string, info fs.FileInfo, content string)) {
	s.Helper()
	s.must(filepath.Walk(s.Folder, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == s.Folder {
			return err
		}
		var content []byte
		if info.Mode().IsRegular() {
			content, err = os.ReadFile(path)
		} else if target, err := os.Readlink(path); err == nil {
			content = []byte(target)
		}
		each(filepath.ToSlash(path[len(s.Folder)+1:]), info, string(content))
		return err
	}))
}

// holds checks that the folder has these files and no others.
func (s *story) holds(want files) {
	s.Helper()
	got := files{}
	s.walk(func(name string, info fs.FileInfo, content string) {
		if !info.IsDir() {
			got[name] = content
		}
	})
	s.equal("the folder", got, want)
}

// snapshot describes all that going back has to restore: names, modes, contents and file dates.
func (s *story) snapshot() files {
	s.Helper()
	all := files{}
	s.walk(func(name string, info fs.FileInfo, content string) {
		if all[name] = fmt.Sprintf("%v %q", info.Mode(), content); info.Mode().IsRegular() {
			all[name] += fmt.Sprint(" ", info.ModTime().UnixNano())
		}
	})
	return all
}

func (s *story) putInBin(_ context.Context, dir string) (string, error) {
	into, err := os.MkdirTemp(s.bin, "")
	return filepath.Base(dir), errors.Join(err, os.Rename(dir, filepath.Join(into, "it")))
}

// binned returns the path and content of each file in the Bin, in order.
func (s *story) binned() (all []string) {
	s.Helper()
	s.beside(s.bin).walk(func(name string, info fs.FileInfo, content string) {
		if _, path, _ := strings.Cut(name, "/it/"); !info.IsDir() {
			all = append(all, path+": "+content)
		}
	})
	slices.Sort(all)
	return all
}
