package checkpoint

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// planner turns what a job did, and the folder as it is now, into a plan.
type planner struct {
	now     *node
	catalog *catalog
	trails  map[string]*trail
	folders map[string]Version // The last that was seen of each folder that has gone.
	items   map[string]*Item   // By Path.
	sources map[string]*Item   // The moves, by From.
}

func newPlanner(records []record, from int, now *node, c *catalog) *planner {
	p := &planner{
		now: now, catalog: c, folders: map[string]Version{},
		items: map[string]*Item{}, sources: map[string]*Item{},
		trails: trails(records, func(step int) bool { return step >= from }),
	}
	for _, r := range records {
		for _, d := range r.deltas {
			if d.before.savedDir() {
				p.folders[d.path] = d.before
			}
		}
	}
	return p
}

func (p *planner) plan(only map[string]bool) *Plan {
	var deltas []delta
	for path, t := range p.trails {
		now := p.now.find(path).version()
		undoneByHand := p.conflict(path) && untouched(now, t.before)
		if differs(t.before, t.after) && differs(now, t.before) && !undoneByHand {
			deltas = append(deltas, delta{path, t.author, now, t.before})
		}
	}
	for _, c := range changes(deltas) {
		if len(only) == 0 || only[""] || within(c.Path, only) || within(c.From, only) {
			p.add(c)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(p.items)) {
		if it := p.items[path]; it.Target.Type != None && !it.Unavailable {
			it.hinder(p.provide(parent(path)))
		}
	}
	paths := slices.Sorted(maps.Keys(p.items))
	p.checkEmptied(paths)
	plan := &Plan{Items: make([]Item, len(paths))}
	for i, path := range paths {
		plan.Items[i] = *p.items[path]
	}
	return plan
}

// conflict reports whether what is at path is not purely the job's work.
func (p *planner) conflict(path string) bool {
	t := p.trails[path]
	return t == nil || t.mixed || !untouched(t.after, p.now.find(path).version())
}

// add makes an item of a change that leads from the present to the target.
func (p *planner) add(c Change) *Item {
	now, target := c.Before, c.After
	it := &Item{
		Path: c.Path, From: c.From, Now: now, Target: target, Uncertain: c.Author == Uncertain,
		Action: [...]Action{Added: PutBack, Changed: Revert, Deleted: Remove, Moved: MoveBack}[c.Kind],
		Dir:    cmp.Or(target.Type, now.Type) == Dir,
	}
	if p.items[c.Path] = it; c.Kind == Moved {
		p.sources[c.From] = it
	}
	if p.conflict(c.Path) || c.From != "" && p.conflict(c.From) {
		it.hinder(ChangedOutside)
	}
	switch {
	case offLimits(now) || offLimits(target):
		it.hinder(NotSaved)
	case alike(now, target):
		// A move, or a change of mode or date, needs no content and loses none.
	case target.Unsaved != 0 || now.Type == Dir && now.Unsaved != 0:
		it.hinder(NotSaved)
	case target.Type == File && !p.catalog.has(target.Content):
		it.hinder(NoLongerKept)
	case now.Unsaved != 0:
		it.hinder(WouldBeLost)
	}
	return it
}

// offLimits reports whether v is something that a restore never touches.
func offLimits(v Version) bool {
	return v.Unsaved == GapGit || v.Unsaved == GapSpecial && v.Type != Special
}

// provide sees to it that dir will be a folder, and returns what hinders that.
func (p *planner) provide(dir string) Obstacle {
	now, it := p.now.find(dir).version(), p.items[dir]
	switch {
	case now.savedDir():
		return 0
	case now.Type == Dir:
		return NotSaved
	case it != nil && it.Target.Type == Dir:
		return it.Why // Folders come before what they hold, so this is settled.
	case it != nil && it.Target.Type != None, p.sources[dir] != nil:
		return NoPlace
	}
	target, known := p.folders[dir]
	author := Job
	if t := p.trails[dir]; t != nil {
		if author = t.author; t.before.savedDir() {
			target = t.before
		}
	}
	if !known {
		target = Version{Type: Dir, Mode: 0o755, ModTime: time.Unix(time.Now().Unix(), 0)}
	}
	it = p.add(changes([]delta{{dir, author, now, target}})[0])
	it.hinder(p.provide(parent(dir)))
	return it.Why
}

// checkEmptied hinders the removal of each folder that would not be empty,
// deepest first, so that the folders above it are hindered too.
func (p *planner) checkEmptied(paths []string) {
	filled := map[string]bool{}
	for _, path := range slices.Backward(paths) {
		it := p.items[path]
		if it.Now.Type == Dir && it.Target.Type != Dir {
			if filled[path] {
				it.hinder(HoldsOthers)
			}
			for _, kid := range p.now.find(path).children() {
				inside := join(path, kid.name)
				switch leaving := cmp.Or(p.sources[inside], p.items[inside]); {
				case leaving == nil || leaving.Unavailable:
					it.hinder(HoldsOthers)
				case leaving.Conflict:
					it.hinder(ChangedOutside)
				}
			}
		}
		if it.Target.Type != None {
			filled[parent(path)] = true
		}
	}
}
