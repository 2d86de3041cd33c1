// Command typecheck checks the types of all our code, tests included, as another
// system would build it. `go vet` cannot do that for code that imports Fyne, since
// it compiles every dependency and Fyne needs that system's C toolchain. Here only
// the declarations of dependencies are read.
//
//	go run ./scripts/typecheck windows|darwin
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// goPackage is what `go list` says of a package.
type goPackage struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
	Module            struct{ Main bool }
}

// imports finds what one package imports among the packages checked before it.
type imports struct {
	checked map[string]*types.Package
	renamed map[string]string
}

func (i imports) Import(path string) (*types.Package, error) {
	if found := i.checked[cmp.Or(i.renamed[path], path)]; found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("go list left out %s", path)
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: typecheck SYSTEM")
	}
	if err := checkAll(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func checkAll(system string) error {
	list := exec.Command("go", "list", "-deps", "-test", "-json=ImportPath,Dir,GoFiles,CgoFiles,ImportMap,Module", "./...")
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1"), os.Stderr
	out, err := list.Output()
	if err != nil {
		return err
	}
	positions := token.NewFileSet()
	checked := map[string]*types.Package{"unsafe": types.Unsafe}
	var faults []string
	// Each package is listed after all that it imports.
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return err
		}
		if p.ImportPath == "unsafe" || strings.HasSuffix(p.ImportPath, ".test") {
			continue
		}
		files, err := p.parse(positions)
		if err != nil {
			return err
		}
		config := types.Config{
			Importer: imports{checked, p.ImportMap}, FakeImportC: true, IgnoreFuncBodies: !p.Module.Main,
			Error: func(err error) {
				if p.Module.Main {
					faults = append(faults, err.Error())
				}
			},
		}
		checked[p.ImportPath], _ = config.Check(p.ImportPath, positions, files, nil) // Error has heard of every fault.
	}
	if len(faults) == 0 {
		return nil
	}
	// A package is checked with its tests and without, so a fault can come twice.
	slices.Sort(faults)
	return errors.New(strings.Join(slices.Compact(faults), "\n"))
}

func (p goPackage) parse(positions *token.FileSet) ([]*ast.File, error) {
	var files []*ast.File
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
