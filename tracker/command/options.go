package command

import (
	"slices"
	"strings"
)

// options is a command line split the way getopt would.
type options struct {
	given    []option
	operands []word
	// strange is set by an option that is not listed, and dynamic by a word that may be any option.
	strange, dynamic bool
}

type option struct {
	name  string
	value word
}

// parseOptions splits args. In short, a letter followed by ":" takes a value, one followed by "?"
// may have one attached, and "#" allows a count such as -20. In the space-separated long, a name
// followed by "=" takes a value.
func parseOptions(args []word, short, long string) options {
	return scanOptions(args, short, long, false)
}

// leadingOptions is like parseOptions, but the options end at the first operand.
func leadingOptions(args []word, short, long string) options {
	return scanOptions(args, short, long, true)
}

func scanOptions(args []word, short, long string, leading bool) (o options) {
	for len(args) > 0 {
		a := args[0]
		args = args[1:]
		o.dynamic = o.dynamic || a.mayBeOption()
		needsValue := false
		switch {
		case a == "--":
			o.operands = append(o.operands, args...)
			return o
		case len(a) < 2 || a[0] != '-':
			if o.operands = append(o.operands, a); leading {
				o.operands = append(o.operands, args...)
				return o
			}
		case a[1] == '-':
			name, value, attached := strings.Cut(string(a[2:]), "=")
			takes := among(name+"=", long)
			o.strange = o.strange || !takes && !among(name, long)
			o.given = append(o.given, option{name, word(value)})
			needsValue = takes && !attached
		case a[1:].numeric() && strings.Contains(short, "#"):
		default:
			needsValue = o.cluster(a[1:], short)
		}
		if needsValue && len(args) > 0 {
			o.given[len(o.given)-1].value = args[0]
			o.dynamic = o.dynamic || args[0].has(anyWords)
			args = args[1:]
		}
	}
	return o
}

// cluster reads short options such as -rf, and reports whether the last still needs its value.
func (o *options) cluster(flags word, short string) bool {
	for i := range len(flags) {
		name := string(flags[i : i+1])
		at := strings.Index(short, name)
		if at < 0 || strings.ContainsAny(name, ":?#") {
			o.strange = true
			return false
		}
		if after := short[at+1:]; hasAnyPrefix(after, ": ?") {
			o.given = append(o.given, option{name, flags[i+1:]})
			return after[0] == ':' && i+1 == len(flags)
		}
		o.given = append(o.given, option{name: name})
	}
	return false
}

func (o *options) understood() bool { return !o.strange && !o.dynamic }

// has reports whether any of the space-separated options was given.
func (o *options) has(names string) bool {
	return slices.ContainsFunc(o.given, func(g option) bool { return among(g.name, names) })
}

func (o *options) values(names string) []word {
	var values []word
	for _, g := range o.given {
		if among(g.name, names) {
			values = append(values, g.value)
		}
	}
	return values
}

// anyOf reports whether one of args is in the space-separated list.
func anyOf(args []word, list string) bool {
	return slices.ContainsFunc(args, func(a word) bool { return among(string(a), list) })
}
