package command

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	findFlags = "-print -print0 -ls -empty -prune -quit -depth -xdev -true -false -readable -writable -executable -a -and"
	findTests = "-name -iname -path -ipath -wholename -regex -iregex -regextype -type -size -maxdepth -mindepth -mtime -mmin " +
		"-atime -amin -ctime -cmin -newer -newermt -perm -user -group -links -printf"
)

func (w *bashWalker) find(args []word, s state) {
	n := 0
	for n < len(args) && !hasAnyPrefix(string(args[n]), "- ( !") {
		n++
	}
	roots, rest := args[:n], args[n:]
	if n == 0 {
		roots = []word{"."}
	}
	if slices.ContainsFunc(roots, word.mayBeOption) {
		w.opaque("find")
	}
	w.touch(s, Read, roots...)

	// A name test narrows what later actions get, as long as all tests must hold.
	narrows := !anyOf(rest, "-o -or , ! -not (")
	var name word
	for len(rest) > 0 && w.spend(len(roots)) {
		op := string(rest[0])
		rest = rest[1:]
		switch {
		case among(op, findFlags), among(op, "-o -or , ! -not ( )"):
		case among(op, findTests) && len(rest) > 0 && !rest[0].has(anyWords):
			if narrows && name == "" && among(op, "-name -iname") {
				name = namePattern(rest[0], op == "-iname")
			}
			rest = rest[1:]
		case op == "-delete" && name == "":
			w.touch(s, Delete, roots...)
		case op == "-delete":
			w.touch(s, Delete, matches(roots, name)...)
		case op == "-exec":
			rest = w.findExec(rest, matches(roots, name), s)
		case op == "-execdir":
			rest = w.findExec(rest, []word{anyText}, lost())
		default:
			w.opaque("find")
			roots, name = []word{anyText}, ""
		}
	}
}

// findExec records the command of an -exec, and gives the arguments after it.
func (w *bashWalker) findExec(args, found []word, s state) []word {
	var inner []word
	for i, a := range args {
		switch {
		case a == ";" || a == "+" && i > 0 && args[i-1] == "{}":
			for _, file := range found {
				one := slices.Clone(inner)
				for j := range one {
					if one[j] == "{}" {
						one[j] = file
					}
				}
				w.run(one, s)
			}
			return args[i+1:]
		case a.unknown():
			// It may be the end of this command, and what follows another action.
			w.opaque("find")
		case a != "{}" && strings.Contains(string(a), "{}"):
			a = anyText
		}
		inner = append(inner, a)
	}
	w.opaque("find")
	return nil
}

// namePattern reads the value of -name, or gives "" if it cannot narrow the search.
func namePattern(value word, anyCase bool) word {
	name := unquoted(string(value))
	if !value.literal() || name.unknown() || name.has("/") || among(string(name), ". ..") {
		return ""
	}
	if !anyCase {
		return name
	}
	if name.has(classOpen) {
		return ""
	}
	var b strings.Builder
	for _, r := range string(name) {
		if lower, upper := strings.ToLower(string(r)), strings.ToUpper(string(r)); lower != upper {
			b.WriteString(classOpen + lower + upper + classClose)
		} else {
			b.WriteRune(r)
		}
	}
	return word(b.String())
}

// matches gives patterns for all that a search for name can find. An empty name is any.
func matches(roots []word, name word) []word {
	found := make([]word, len(roots))
	for i, root := range roots {
		found[i] = root + "/" + anyDepth
		// The root itself is tested too.
		if name != "" && root.literal() && !doublestar.MatchUnvalidated(name.pattern(), string(root.base())) {
			found[i] += "/" + name
		}
	}
	return found
}
