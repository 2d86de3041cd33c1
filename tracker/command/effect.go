// Package command says what a shell command would do, from its text alone. It does no I/O.
//
// It calls nothing safe that it did not understand: such text is a [Program], and a path that
// cannot be told sets [Effect.Unknown].
//
// What only the disk knows is left to the caller. A listed path may be, or pass through, a symbolic
// link. A pattern may match a name that starts with a dash, which a tool would take for an option.
// The file system may ignore case. A bare name such as ls is taken to be the usual tool, with its
// usual settings.
package command

import (
	"slices"
	"strings"
)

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

// Limits on the work spent on one command. Past them, it is a Program.
const (
	maxSource = 128 << 10
	maxSteps  = 50_000
	maxDepth  = 200
)

// Manner is how a command goes about its effects, where that hides some of them.
type Manner struct {
	// Copies says that what it reads may be copied with its links, which then lead on from new places.
	Copies bool
	// Detaches says that a part of it goes on after the command itself has returned.
	Detaches bool
}

// Effects lists what src may do, on any of its branches, in the order of the text. The list is
// empty only if src does nothing.
func Effects(src string, d Dialect, at Place) ([]Effect, Manner) {
	w := newWalker(at)
	if d == PowerShell {
		w.powerShell(src, w.start())
	} else {
		w.bash(src, w.start())
	}
	if w.manner.Detaches && endsByWaiting(src) {
		w.manner.Detaches = false
	}
	if w.steps > maxSteps {
		return []Effect{{Kind: Program, Unknown: true, Opaque: true}}, w.manner
	}
	return w.effects, w.manner
}

// walker follows one command and collects its effects.
type walker struct {
	at      Place
	windows bool
	effects []Effect
	manner  Manner
	seen    map[string]bool
	steps   int
	depth   int
	// altered is set once a name may no longer mean the usual tool.
	altered bool
	// jumps holds, for each loop being walked, the states at its break and continue commands.
	jumps []state
}

func newWalker(at Place) *walker {
	w := &walker{windows: hasDrive(at.Dir) || hasDrive(at.Home), seen: map[string]bool{}}
	w.at = Place{Dir: w.root(at.Dir), Home: w.root(at.Home)}
	return w
}

// spend counts n steps and reports whether the walk may go on.
func (w *walker) spend(n int) bool {
	w.steps += n
	if w.depth > maxDepth {
		w.steps = maxSteps + 1
	}
	return w.steps <= maxSteps
}

func (w *walker) add(e Effect) {
	e.Unknown = e.Unknown || w.altered || e.Kind == Program || e.Kind == Install || e.Kind == DiscardHistory
	e.Opaque = e.Kind == Program && (e.Opaque || w.altered)
	flags := []byte("---")
	for i, set := range []bool{e.Glob, e.Unknown, e.Opaque} {
		if set {
			flags[i] = '+'
		}
	}
	key := strings.Join(slices.Concat([]string{string(e.Kind), string(flags)}, e.Paths, e.Names, e.Scripts), "\x00")
	if w.spend(len(key)/64) && !w.seen[key] {
		w.seen[key] = true
		w.effects = append(w.effects, e)
	}
}

// opaque records a program that was not understood. The name may be empty.
func (w *walker) opaque(name string) {
	e := Effect{Kind: Program, Opaque: true}
	if name != "" {
		e.Names = []string{name}
	}
	w.add(e)
}

// unique drops repeats from list and keeps its order.
func unique[T comparable](list []T) []T {
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}

// among reports whether name is one of the space-separated names in list.
func among(name, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == name {
			return true
		}
	}
	return false
}

// hasAnyPrefix reports whether s starts with one of the space-separated prefixes in list.
func hasAnyPrefix(s, list string) bool {
	for prefix := range strings.FieldsSeq(list) {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
