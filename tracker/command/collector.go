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

// collector gathers the effects of one command, within the limits. It knows paths and tools, and no shell's
// grammar: a [bashWalker] or a [psWalker] hands it each simple command.
type collector struct {
	at      origin
	effects []Effect
	manner  Manner
	seen    map[string]bool
	steps   int
	depth   int
	// altered is set once a name may no longer mean the usual tool.
	altered bool
}

func newCollector(at Place) *collector { return &collector{at: originOf(at), seen: map[string]bool{}} }

// spend counts n steps and reports whether the walk may go on.
func (c *collector) spend(n int) bool {
	c.steps += n
	if c.depth > maxDepth {
		c.steps = maxSteps + 1
	}
	return c.steps <= maxSteps
}

func (c *collector) add(e Effect) {
	e.Unknown = e.Unknown || c.altered || e.Kind == Program || e.Kind == Install || e.Kind == DiscardHistory
	e.Opaque = e.Kind == Program && (e.Opaque || c.altered)
	flags := []byte("---")
	for i, set := range []bool{e.Glob, e.Unknown, e.Opaque} {
		if set {
			flags[i] = '+'
		}
	}
	key := strings.Join(slices.Concat([]string{string(e.Kind), string(flags)}, e.Paths, e.Names, e.Scripts), "\x00")
	if c.spend(len(key)/64) && !c.seen[key] {
		c.seen[key] = true
		c.effects = append(c.effects, e)
	}
}

// opaque records a program that was not understood. The name may be empty.
func (c *collector) opaque(name string) {
	e := Effect{Kind: Program, Opaque: true}
	if name != "" {
		e.Names = []string{name}
	}
	c.add(e)
}
