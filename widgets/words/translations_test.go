package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// formats returns every format that the module passes to T or N, and whether it is only a singular.
func formats(t *testing.T) map[string]bool {
	found, files := map[string]bool{}, token.NewFileSet()
	visit := func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return true
		}
		forms := map[string]int{"words.T": 1, "words.N": 2}[callee(call)]
		for i, arg := range call.Args[:forms] {
			literal, ok := arg.(*ast.BasicLit)
			if !ok {
				t.Errorf("%s: the format is not a literal", files.Position(arg.Pos()))
				continue
			}
			format, _ := strconv.Unquote(literal.Value)
			singular, seen := found[format]
			found[format] = i < forms-1 && (singular || !seen)
		}
		return true
	}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(source, visit)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func callee(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		if pkg, ok := selector.X.(*ast.Ident); ok {
			return pkg.Name + "." + selector.Sel.Name
		}
	}
	return ""
}

var verb = regexp.MustCompile(`%(?:\[(\d+)\])?([^a-zA-Z%]*.?)`)

// verbs returns how a format prints each argument, by the argument's number.
func verbs(format string) map[int]string {
	found, argument := map[int]string{}, 0
	for _, match := range verb.FindAllStringSubmatch(strings.ReplaceAll(format, "%%", ""), -1) {
		argument++
		if match[1] != "" {
			argument, _ = strconv.Atoi(match[1])
		}
		found[argument] += match[2]
	}
	return found
}

func TestEverySentenceIsTranslated(t *testing.T) {
	used := formats(t)
	for code, l := range languages {
		if !slices.Equal(slices.Sorted(maps.Keys(sentences("fyne."+code))), slices.Sorted(maps.Keys(sentences("fyne.en")))) {
			t.Errorf("%s does not translate the same labels of Fyne's as English", code)
		}
		if code == "en" {
			continue
		}
		table := sentences(code)
		for format, singular := range used {
			if singular && !l.singular {
				continue
			}
			if table[format] == "" {
				t.Errorf("%s.json lacks %q", code, format)
			} else if !maps.Equal(verbs(format), verbs(table[format])) {
				t.Errorf("%s.json: the verbs of %q do not match %q", code, table[format], format)
			}
			delete(table, format)
		}
		for format := range table {
			t.Errorf("%s.json has %q, which nothing uses", code, format)
		}
	}
}
