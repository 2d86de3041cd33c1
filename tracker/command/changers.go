package command

import (
	"slices"
	"strings"
)

// changer records a tool that changes the files it is given, and reports whether name is one. No
// option of these tools runs anything, so an argument that cannot be told is just an unknown path.
func (c *collector) changer(name string, args []word, s state) bool {
	var o options
	kind := Write
	switch name {
	case "rm", "unlink":
		o, kind = parseOptions(args, "dfiIrRv", "force recursive verbose dir"), Delete
	case "rmdir":
		o, kind = parseOptions(args, "v", "verbose ignore-fail-on-non-empty"), Delete
	case "mkdir":
		o = parseOptions(args, "pvm:", "parents verbose mode=")
	case "touch":
		o = parseOptions(args, "acmd:t:r:", "no-create date=")
	case "tee":
		o = parseOptions(args, "ai", "append")
	case "truncate":
		o = parseOptions(args, "cs:", "size=")
	case "chmod":
		o = parseOptions(args, "fRv", "recursive verbose")
		o.operands = o.operands[min(1, len(o.operands)):]
	case "ln":
		// Through a new link, later paths lead to places that their text does not tell.
		o = parseOptions(args, "sfnv", "symbolic force")
		o.operands, o.dynamic = o.operands[min(1, len(o.operands)):], true
	case "mv":
		o, kind = parseOptions(args, "finuvt:", "force no-clobber verbose update target-directory="), Move
	case "cp":
		o = parseOptions(args, "afinprRuvt:", "archive force no-clobber preserve recursive update verbose target-directory=")
	default:
		return false
	}
	if o.strange {
		c.opaque(name)
	}
	files := o.operands
	if name == "mv" || name == "cp" {
		sources, targets := files, o.values("t target-directory")
		if len(targets) == 0 && len(files) > 0 {
			sources, targets = files[:len(files)-1], files[len(files)-1:]
		}
		files = c.transfer(s, kind, sources, targets)
	}
	if !o.understood() {
		files = append(files, anyText)
	}
	c.touch(s, kind, files...)
	return true
}

// transfer gives the paths that a move or a copy changes, and records what a copy reads.
func (c *collector) transfer(s state, kind Kind, sources, targets []word) []word {
	// Bringing files into the working folder changes their namesakes there, and not all of it.
	byName := !slices.ContainsFunc(sources, func(a word) bool {
		return strings.HasSuffix(string(a), "/") || a.has(`\`) || a.unknown() || among(string(a.base()), ". ..")
	})
	if byName && len(sources) > 0 && len(targets) == 1 && among(string(targets[0]), ". ./") {
		targets = nil
		for _, a := range sources {
			targets = append(targets, "./"+a.base())
		}
	}
	if kind == Move {
		return slices.Concat(sources, targets)
	}
	c.manner.Copies = true
	c.touch(s, Read, sources...)
	return targets
}
