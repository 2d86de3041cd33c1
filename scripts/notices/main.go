// Command notices prints the licences of all that is linked into the app for one
// system. It fails if a module has none, so that no package ships without it.
//
//	go run ./scripts/notices linux|windows|darwin
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// preface credits what a module embeds without a file of its terms.
const preface = `Tickmark includes the software and fonts below, each under its own licence.

The emoji font is copyright 2016 Adobe Systems Incorporated. Its art is by
EmojiOne (http://emojione.com), under the Creative Commons licence CC BY 4.0.

PDFs are read by PDFium (https://pdfium.googlesource.com/pdfium), copyright The
PDFium Authors, under the BSD 3-clause and Apache 2.0 licences. Its source has
the terms of its parts, among them FreeType (copyright The FreeType Project),
work of the Independent JPEG Group, OpenJPEG, Little CMS, AGG and zlib.

HEIC photos are read by libheif and libde265, under the LGPL 3. Their source is
at https://github.com/strukturag. To use other versions, replace the module
github.com/gen2brain/heic in Tickmark's source, and build it again.
`

var licenceName = regexp.MustCompile(`(?i)^([a-z0-9]+[-_])?(licen[sc]e|unlicense|copying|notice|ofl)([-_][\w-]+)?(\.(txt|md))?$`)

// goPackage is what `go list` says of a package.
type goPackage struct {
	Dir    string
	Module *struct{ Path, Version, Dir string }
}

// source is a module, or Go itself, with the folders of its linked packages.
type source struct {
	root    string
	folders []string
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: notices SYSTEM")
	}
	if err := printNotices(os.Args[1]); err != nil {
		log.Fatal("notices: ", err)
	}
}

func printNotices(system string) error {
	sources, err := linked(system)
	if err != nil {
		return err
	}
	fmt.Print(preface)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		files, err := sources[name].licences()
		if err != nil {
			return err
		}
		if len(files) == 0 {
			return fmt.Errorf("%s has no licence file", name)
		}
		for _, file := range files {
			text, err := os.ReadFile(filepath.Join(sources[name].root, file))
			if err != nil {
				return err
			}
			fmt.Printf("\n%s\n%s: %s\n\n%s\n", strings.Repeat("=", 78), name, file, bytes.TrimSpace(text))
		}
	}
	return nil
}

func linked(system string) (map[string]source, error) {
	list := exec.Command("go", "list", "-deps", "-json=Dir,Module", ".")
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1"), os.Stderr
	out, err := list.Output()
	if err != nil {
		return nil, err
	}
	sources := map[string]source{"Go": {}}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		if p.Module == nil {
			continue
		}
		// A system's package of Go, such as Debian's, has no licence in GOROOT. This module has the same file.
		if p.Module.Path == "golang.org/x/sys" {
			sources["Go"] = source{root: p.Module.Dir}
		}
		// Our own module counts too, for the fonts that it embeds.
		name := strings.TrimSpace(p.Module.Path + " " + p.Module.Version)
		sources[name] = source{root: p.Module.Dir, folders: append(sources[name].folders, p.Dir)}
	}
	return sources, nil
}

// licences looks in the root, in each linked package, and one folder below a
// package, which is where bundled fonts and C libraries keep theirs.
func (s source) licences() ([]string, error) {
	patterns := []string{"*"}
	for _, folder := range s.folders {
		relative, err := filepath.Rel(s.root, folder)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, filepath.ToSlash(filepath.Join(relative, "*")), filepath.ToSlash(filepath.Join(relative, "*", "*")))
	}
	var files []string
	for _, pattern := range patterns {
		found, err := fs.Glob(os.DirFS(s.root), pattern)
		if err != nil {
			return nil, err
		}
		files = append(files, slices.DeleteFunc(found, func(file string) bool {
			return !licenceName.MatchString(filepath.Base(file)) || strings.Contains(file, "testdata/")
		})...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}
