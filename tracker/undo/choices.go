package undo

import (
	"slices"
	"strings"

	"tickmark/tracker/checkpoint"
)

// Answer is what the person says of the changes that may have been their own.
type Answer uint8

// The answers. Until there is one, those changes stay.
const (
	Unanswered Answer = iota
	Mine
	NotMine
)

// Choices are the person's departures from a preview, by the path of the item.
type Choices struct {
	// Leave names what is to stay as it is, and Overwrite what is to be taken back in spite of a doubt.
	Leave, Overwrite map[string]bool
	Doubted          Answer
	// Seen is that preview. If it is set and there are other items by now, as when the job has worked on,
	// nothing is done.
	Seen *Plan
}

// Takes reports whether an item is wanted. A folder that is to go only does once it is empty, so what
// it holds decides.
func (c Choices) Takes(item checkpoint.Item) bool {
	switch {
	case item.Unavailable || c.Leave[item.Path]:
		return false
	case c.Overwrite[item.Path] || item.Dir && item.Action == checkpoint.Remove && item.Why < checkpoint.WouldBeLost:
		return true
	}
	return !item.Conflict && (item.Doubted == 0 || c.Doubted == NotMine)
}

// Tick says that some items are wanted, or are not.
func (c Choices) Tick(items []checkpoint.Item, on bool) {
	for _, item := range items {
		c.Overwrite[item.Path], c.Leave[item.Path] = on, !on
	}
}

// Answer gives one answer for all the items that are in doubt.
func (c *Choices) Answer(answer Answer) {
	c.Doubted = answer
	for _, item := range c.Seen.Items {
		if item.Doubted != 0 && !item.Conflict {
			delete(c.Overwrite, item.Path)
			delete(c.Leave, item.Path)
		}
	}
}

// cover reports whether the person has seen every item that would be carried out.
func (c Choices) cover(items []checkpoint.Item) bool {
	return c.Seen == nil || !slices.ContainsFunc(items, func(item checkpoint.Item) bool {
		at, seen := slices.BinarySearchFunc(c.Seen.Items, item.Path, func(seen checkpoint.Item, path string) int { return strings.Compare(seen.Path, path) })
		return c.Takes(item) && (!seen || item.Doubted != 0 && c.Seen.Items[at].Doubted == 0)
	})
}
