package command

import (
	"slices"
	"strings"
)

// runSteered is like run, for a command whose environment may have been changed for it alone.
func (w *bashWalker) runSteered(args []word, s state, steered bool) {
	if steered && !w.altered {
		w.altered = true
		defer func() { w.altered = false }()
	}
	w.run(args, s)
}

// run records what a command does that cannot change the shell's own state.
func (w *bashWalker) run(args []word, s state) {
	w.depth++
	defer func() { w.depth-- }()
	if len(args) == 0 || !w.spend(1+len(args)/16) {
		return
	}
	if !args[0].literal() || args[0] == "" {
		w.opaque("")
		return
	}
	if inner, steered, ok := unwrap(args); ok {
		w.runSteered(inner, s, steered)
		return
	}
	name, rest := string(args[0]), args[1:]
	before := len(w.effects)
	switch {
	case args[0].has(`/\`):
		w.byPath(args, s)
	case among(name, "sudo doas"):
		w.opaque(name)
		w.runSteered(leadingOptions(rest, "EHnSu:g:", "").operands, s, true)
	case among(name, "sh bash zsh dash"):
		w.shell(name, rest, s)
	case name == "xargs":
		w.xargs(rest, s)
	case name == "find":
		w.find(rest, s)
	case name == "sed":
		w.sed(rest, s)
	case name == "curl":
		w.curl(rest, s)
	case name == "wget":
		w.wget(rest, s)
	case inert(name, rest), w.reader(name, rest, s), w.changer(name, rest, s):
	default:
		w.program(name, rest, s)
	}
	if w.altered && !slices.ContainsFunc(w.effects[before:], func(e Effect) bool { return e.Kind == Program }) {
		w.opaque(name)
	}
}

// inert is true of a command that at most prints something that is not a file's content.
func inert(name string, args []word) bool {
	switch name {
	case "test", "[":
		return !testRuns(args)
	case "printf":
		return !printfAssigns(args)
	case "date":
		o := parseOptions(args, "uRI?d:v:", "utc iso-8601 date=")
		return o.understood() && !slices.ContainsFunc(o.operands, func(a word) bool { return !strings.HasPrefix(string(a), "+") })
	case "hostname":
		return len(args) == 0
	}
	return among(name, "echo true false : pwd sleep seq basename dirname tr which type whoami id uname nproc yes expr df")
}

// unwrap takes off a wrapper that only runs the rest of its arguments. It also says whether the
// wrapper sets a variable that steers them.
func unwrap(args []word) (inner []word, steered, ok bool) {
	var o options
	switch args[0] {
	case "command", "exec", "nohup":
		o = leadingOptions(args[1:], "", "")
	case "time":
		o = leadingOptions(args[1:], "p", "")
	case "nice":
		o = leadingOptions(args[1:], "n:#", "")
	case "timeout":
		o = leadingOptions(args[1:], "k:s:v", "kill-after= signal= foreground preserve-status")
		o.operands = o.operands[min(1, len(o.operands)):]
	case "env":
		o = leadingOptions(args[1:], "", "")
		for len(o.operands) > 0 && o.operands[0].has("=") && !o.operands[0].has(anyWords) {
			name, _, _ := strings.Cut(string(o.operands[0]), "=")
			steered = steered || steers(name, true)
			o.operands = o.operands[1:]
		}
	default:
		return nil, false, false
	}
	return o.operands, steered, o.understood() && len(o.operands) > 0
}

func (w *bashWalker) shell(name string, args []word, s state) {
	o := leadingOptions(args, "ceux", "")
	switch {
	case !o.understood() || len(o.operands) == 0 || !o.operands[0].literal() || hasAnyPrefix(string(o.operands[0]), "+ -"):
		w.opaque(name)
	case o.has("c"):
		w.bash(string(o.operands[0]), state{dirs: s.dirs})
	default:
		w.script(name, s, o.operands[0])
	}
}

func (w *bashWalker) xargs(args []word, s state) {
	o := leadingOptions(args, "0rtxn:L:P:d:I:", "null no-run-if-empty verbose max-args= max-procs= delimiter=")
	slots := o.values("I")
	if !o.understood() || slices.ContainsFunc(slots, func(a word) bool { return a == "" || !a.literal() }) {
		w.opaque("xargs")
		return
	}
	if len(o.operands) == 0 {
		return
	}
	inner := o.operands
	for i, a := range inner {
		if slices.ContainsFunc(slots, func(slot word) bool { return strings.Contains(string(a), string(slot)) }) {
			inner[i] = anyText + a
		}
	}
	// A later -n or -L cancels -I, and the input is appended after all.
	if len(slots) == 0 || o.has("n L max-args") {
		inner = append(inner, anyWords)
	}
	w.run(inner, s)
}
