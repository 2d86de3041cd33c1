// Package command says what a shell command would do, from its text alone, to word an ask or find a check.
// It does no I/O, and follows no more of the shell than plain commands need.
//
// It calls nothing safe that it did not understand: such text is a [Program], and a path that
// cannot be told sets [Effect.Unknown].
//
// What only the disk knows is left to the caller. A listed path may be, or pass through, a symbolic
// link. A pattern may match a name that starts with a dash, which a tool would take for an option.
// The file system may ignore case. A bare name such as ls is taken to be the usual tool, with its
// usual settings.
package command

// Dialect is the language that a command is written in.
type Dialect int

// The dialects. Bash also covers zsh: text that the two read differently counts as not understood.
const (
	Bash Dialect = iota
	PowerShell
)

// Place is where a command starts. Both paths are absolute, with forward slashes ("C:/Users/x" on
// Windows), and Dir has its symbolic links resolved.
type Place struct{ Dir, Home string }

// Kind is a kind of act. Its values are stored, so they never change.
type Kind string

// The kinds of act.
const (
	Read           Kind = "read"
	Write          Kind = "write" // It creates or overwrites.
	Move           Kind = "move"
	Delete         Kind = "delete"
	Install        Kind = "install"
	Network        Kind = "network"
	DiscardHistory Kind = "discard-history"
	Program        Kind = "program"
)

// Effect is one thing that a command may do.
type Effect struct {
	Kind Kind
	// Paths are absolute and clean, with forward slashes. Each stands for itself and all below it.
	// A Move lists its sources, then its destination.
	Paths []string
	// Glob says that every one of Paths is a doublestar pattern, with literal characters escaped.
	Glob bool
	// Unknown says that it also touches paths, or for Network hosts, that the text does not tell.
	// It is always set for Program, Install and DiscardHistory.
	Unknown bool
	// Names holds the packages of an Install, the hosts of a Network, or the name of a Program.
	// It is empty when the text does not tell.
	Names []string
	// Scripts are the absolute paths of files whose content decides what a Program or an Install
	// runs. Where a tool looks for several names, all are listed, so some may not exist.
	Scripts []string
	// Opaque says that Names and Scripts do not identify what a Program runs, as with python -c or
	// a changed PATH. An approval of it must not be remembered by name.
	Opaque bool
}

// Manner is how a command goes about its effects, where that hides some of them.
type Manner struct {
	// Copies says that what it reads may be copied with its links, which then lead on from new places.
	Copies bool
	// Detaches says that a part of it goes on after the command itself has returned.
	Detaches bool
	// InstallsWidely says that it installs for the whole computer or the whole person, not for one folder.
	InstallsWidely bool
	// Python is "pip" if it calls that by its bare name, or else "python" if it so calls that.
	Python string
}

// Effects lists what src may do, on any of its branches, in the order of the text. The list is
// empty only if src does nothing.
func Effects(src string, d Dialect, at Place) ([]Effect, Manner) {
	c := newCollector(at)
	if d == PowerShell {
		(&psWalker{c}).powerShell(src, c.at.start())
	} else {
		(&bashWalker{collector: c}).bash(src, c.at.start())
	}
	if c.manner.Detaches && endsByWaiting(src) {
		c.manner.Detaches = false
	}
	if c.steps > maxSteps {
		return []Effect{{Kind: Program, Unknown: true, Opaque: true}}, c.manner
	}
	return c.effects, c.manner
}
