package present

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/widgets/words"
)

// Group is the items of a plan of which the same can be said.
type Group struct {
	Items []checkpoint.Item
	groupKey
	// photos and folders are set if it holds nothing else, and loses if it removes or replaces a file.
	photos, folders, loses bool
	// from and to hold the folders that its files move between.
	from, to map[string]bool
	emptied  bool
}

// groupKey has one field set.
type groupKey struct {
	// doubted is set if the person has to say whether they made the changes.
	doubted bool
	why     checkpoint.Obstacle
	action  checkpoint.Action
}

// Groups sorts a plan into what needs an answer, what stays, what is removed, and the rest. A folder is
// left out where it only follows its files.
func Groups(items []checkpoint.Item) []Group {
	holders, leaving := map[string]bool{}, map[string]bool{}
	for _, item := range items {
		holders[paths.Parent(item.Path)], holders[paths.Parent(item.From)] = true, true
		if item.Dir && item.Action == checkpoint.Remove && !item.Unavailable {
			leaving[item.Path] = true
		}
	}
	var groups []Group
	for _, item := range items {
		if item.Dir && holders[item.Path] && item.Action != checkpoint.Revert {
			continue
		}
		key := groupKey{why: item.Why}
		if key.doubted = item.Why == 0 && item.Doubted != 0; key == (groupKey{}) {
			key.action = item.Action
		}
		at := slices.IndexFunc(groups, func(group Group) bool { return group.groupKey == key })
		if at < 0 {
			at, groups = len(groups), append(groups, Group{groupKey: key, photos: true, folders: true, from: map[string]bool{}, to: map[string]bool{}})
		}
		groups[at].add(item, leaving)
	}
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Compare(a.rank(), b.rank()) })
	return groups
}

func (g *Group) add(item checkpoint.Item, leaving map[string]bool) {
	photo := isPhoto(item.Path)
	g.Items, g.photos, g.folders = append(g.Items, item), g.photos && photo && !item.Dir, g.folders && item.Dir
	g.loses = g.loses || item.Now.Type == checkpoint.File && item.Action != checkpoint.MoveBack && !item.Unavailable
	if item.Action == checkpoint.MoveBack {
		g.from[paths.Parent(item.From)], g.to[paths.Parent(item.Path)] = true, true
		g.emptied = g.emptied || leaving[paths.Parent(item.From)]
	}
}

func (g Group) rank() int {
	if g.plain() {
		return int(checkpoint.NoPlace) + 1 + slices.Index([]checkpoint.Action{checkpoint.Remove, checkpoint.Revert, checkpoint.PutBack, checkpoint.MoveBack}, g.action)
	}
	return int(g.why)
}

// plain reports whether the group needs no second look.
func (g Group) plain() bool { return g.action != 0 }

// things counts its items.
func (g Group) things() string {
	switch count := len(g.Items); {
	case g.photos:
		return words.N("%d photo", "%d photos", count)
	case g.folders:
		return words.N("%d folder", "%d folders", count)
	default:
		return Files(count)
	}
}

// Total says what happens to the group. One that needs a second look may be taken all the same.
func (g Group) Total(taken bool) string {
	count, things := len(g.Items), g.things()
	switch {
	case g.action == checkpoint.Remove:
		return words.N("%[2]s is removed", "%[2]s are removed", count, things)
	case g.action == checkpoint.Revert:
		return words.N("%[2]s goes back to how it was", "%[2]s go back to how they were", count, things)
	case g.action == checkpoint.PutBack:
		return words.N("%[2]s comes back", "%[2]s come back", count, things)
	case g.action == checkpoint.MoveBack:
		return words.N("%[2]s moves back", "%[2]s move back", count, things)
	case taken:
		return words.N("%[2]s is undone all the same", "%[2]s are undone all the same", count, things)
	}
	return words.N("%[2]s stays as it is", "%[2]s stay as they are", count, things)
}

// Question asks whether the person made the group's changes, if that is what it needs.
func (g Group) Question(job *tracker.Job, now time.Time) string {
	if !g.doubted {
		return ""
	}
	var times []string
	for _, batch := range job.All.Batches {
		if slices.ContainsFunc(batch.Files, func(file tracker.FileChange) bool { return file.Uncertain }) &&
			slices.ContainsFunc(g.Items, func(item checkpoint.Item) bool { return item.Doubted == batch.Step }) {
			times = append(times, words.T("%[1]s at %[2]s", Day(batch.Since, now), Clock(batch.Since)))
		}
	}
	return words.N("Did you change this file yourself while a program ran, %[2]s?", "Did you change any of these %[1]d files yourself while a program ran, %[2]s?",
		len(g.Items), Some(slices.Compact(times), 0))
}

func (g Group) detail(job *tracker.Job) string {
	if g.action == checkpoint.MoveBack && len(g.Items) > 1 && !maps.Equal(g.from, g.to) {
		var emptied string
		if g.emptied {
			emptied = words.T("Folders that this empties are removed.")
		}
		return words.Sentences(words.T("From %[1]s to %[2]s.", places(job, g.from), places(job, g.to)), emptied)
	}
	var names []string
	for _, item := range g.Items[:min(len(g.Items), 3)] {
		names = append(names, cmp.Or(item.From, itemName(item)))
	}
	if len(g.Items) == 1 && g.plain() {
		return Moved(g.Items[0].From, itemName(g.Items[0]))
	}
	return Line(Some(names, len(g.Items)), Reason(g.why))
}

func places(job *tracker.Job, folders map[string]bool) string {
	if len(folders) == 1 {
		for folder := range folders {
			return cmp.Or(folder, Name(job.Folder))
		}
	}
	return words.N("%d folder", "%d folders", len(folders))
}

func itemName(item checkpoint.Item) string {
	if item.Dir {
		return item.Path + "/"
	}
	return item.Path
}
