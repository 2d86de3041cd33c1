package command

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (w *bashWalker) call(c *syntax.CallExpr, s state) outcome {
	args := w.fields(c.Args, s)
	if len(args) == 0 {
		for _, a := range c.Assigns {
			s = w.assign(a, s, false)
		}
		return either(s)
	}
	steered := false
	for _, a := range c.Assigns {
		if a.Array != nil || a.Index != nil {
			w.unread(a)
		}
		w.text(a.Value, s)
		steered = steered || steers(a.Name.Value, true) && (a.Name.Value != "IFS" || args[0] != "read")
	}
	if out, ok := w.builtin(args, s); ok {
		if steered {
			w.opaque(args[0].String())
			return either(lost())
		}
		return out
	}
	w.runSteered(args, s, steered)
	return either(s)
}

func (w *bashWalker) assign(a *syntax.Assign, s state, exported bool) state {
	if a.Name == nil || a.Array != nil || a.Index != nil {
		w.unread(a)
		return lost()
	}
	value := w.text(a.Value, s)
	if a.Append || a.Naked {
		value = w.variable(a.Name.Value, s) + value
	}
	return w.set(s, a.Name.Value, value, exported)
}

func (w *bashWalker) declare(c *syntax.DeclClause, s state) state {
	// Its values are all expanded before the first is assigned, so only one is followed.
	if c.Variant.Value != "export" || len(c.Args) != 1 {
		w.unread(c)
		return lost()
	}
	return w.assign(c.Args[0], s, true)
}

// builtin follows a command that the shell runs by itself, and reports whether it was one.
func (w *bashWalker) builtin(args []word, s state) (outcome, bool) {
	name, rest := string(args[0]), args[1:]
	switch {
	case among(name, "cd pushd popd"):
		w.moves++
		return outcome{w.enter(s, w.cdTarget(name, rest)), s}, true
	case name == "exit" && (len(rest) == 0 || len(rest) == 1 && rest[0].numeric()):
		return outcome{}, true
	case name == "read":
		return either(w.read(rest, s)), true
	case name == "break", name == "continue", name == "set" && onlyStrictness(rest), name == "wait" && len(rest) == 0:
	case name == "command" && len(rest) > 0 && (rest[0] == "-v" || rest[0] == "-V"):
	case name == "source" || name == ".":
		w.script(name, s, rest[:min(1, len(rest))]...)
		w.altered = true
		return either(lost()), true
	case name == "command" && len(rest) > 0 && !among(string(rest[0]), "command") && rest[0].literal():
		return w.builtin(rest, s)
	case !args[0].literal(), name == "printf" && printfAssigns(rest),
		among(name, "eval alias unalias trap set shopt setopt unsetopt unset hash enable builtin mapfile readarray "+
			"getopts wait exit return umask emulate autoload zmodload export declare typeset local readonly let"):
		if !args[0].literal() {
			name = ""
		}
		w.opaque(name)
		w.altered = true
		return either(lost()), true
	default:
		return outcome{}, false
	}
	return either(s), true
}

func (w *bashWalker) cdTarget(name string, args []word) word {
	if len(args) == 2 && args[0] == "--" {
		args = args[1:]
	}
	switch {
	case name == "cd" && len(args) == 0:
		return w.at.home()
	case name == "popd", len(args) != 1, hasAnyPrefix(string(args[0]), "- +"):
		return anyText
	}
	return args[0]
}

func (w *bashWalker) read(args []word, s state) state {
	o := parseOptions(args, "rsd:", "")
	if !o.understood() {
		w.opaque("read")
		return lost()
	}
	for _, name := range append(o.operands, "REPLY") {
		if !syntax.ValidName(string(name)) {
			w.opaque("read")
		}
		s = w.set(s, string(name), anyText, false)
	}
	return s
}

// onlyStrictness is true of set -euo pipefail and its like, which only make a script stop sooner.
func onlyStrictness(args []word) bool {
	return !slices.ContainsFunc(args, func(a word) bool {
		flags := hasAnyPrefix(string(a), "- +") && len(a) > 1 && strings.Trim(string(a[1:]), "euxo") == ""
		return !flags && !among(string(a), "pipefail errexit nounset xtrace")
	})
}

// printfAssigns reports whether printf may set a variable, as -v and %n do.
func printfAssigns(args []word) bool {
	if len(args) == 0 {
		return false
	}
	if args[0].mayBeOption() || args[0].unknown() && len(args) > 1 || strings.HasPrefix(string(args[0]), "-v") {
		return true
	}
	format := args[0]
	if format == "--" && len(args) > 1 {
		format = args[1]
	}
	return slices.ContainsFunc(strings.Split(string(format), "%")[1:], func(verb string) bool {
		return strings.HasPrefix(strings.TrimLeft(verb, digits+"-+ #.*'lh"), "n")
	})
}

// testRuns reports whether test may be given -v with a subscript, which runs what it holds.
func testRuns(args []word) bool {
	for i, a := range args {
		if a.has(anyWords) || (a == "-v" || a.mayBeOption()) && i+1 < len(args) && args[i+1].has("["+marks) {
			return true
		}
	}
	return false
}
