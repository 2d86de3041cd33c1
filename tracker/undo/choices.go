package undo

import (
	"slices"

	"tickmark/tracker/checkpoint"
)

// Choices are the person's departures from a preview, by the path of the item.
type Choices struct {
	// Leave names what is to stay as it is, and Overwrite the conflicts to take back all the same.
	Leave, Overwrite map[string]bool
	// Seen holds the items of that preview. If it is set and there are others by now, as when the job
	// has worked on, nothing is done.
	Seen []checkpoint.Item
}

// Takes reports whether an item is to be carried out.
func (c Choices) Takes(item checkpoint.Item) bool {
	return !item.Unavailable && !c.Leave[item.Path] && (!item.Conflict || c.Overwrite[item.Path])
}

// cover reports whether the person has seen every item that would be carried out.
func (c Choices) cover(items []checkpoint.Item) bool {
	uncertain := make(map[string]bool, len(c.Seen))
	for _, item := range c.Seen {
		uncertain[item.Path] = item.Uncertain
	}
	return c.Seen == nil || !slices.ContainsFunc(items, func(item checkpoint.Item) bool {
		flagged, seen := uncertain[item.Path]
		return c.Takes(item) && (!seen || item.Uncertain && !flagged)
	})
}
