package command

import (
	"slices"
	"strings"
)

// Limits on the work spent on one command. Past them, it is a Program.
const (
	maxSource = 128 << 10
	maxSteps  = 50_000
	maxDepth  = 200
)

// walker follows one command and collects its effects.
type walker struct {
	at      Place
	windows bool
	// share is the root of the folder, if that is on a network share.
	share   string
	effects []Effect
	manner  Manner
	seen    map[string]bool
	steps   int
	depth   int
	// altered is set once a name may no longer mean the usual tool.
	altered bool
	// moves counts the changes of folder.
	moves int
}

func newWalker(at Place) *walker {
	w := &walker{windows: hasDrive(at.Dir) || hasDrive(at.Home), share: shareOf(at.Dir), seen: map[string]bool{}}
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
