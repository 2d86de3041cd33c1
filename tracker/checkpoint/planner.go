package checkpoint

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// planner turns some of a job's changes, and the folder as it is now, into a plan.
type planner struct {
	now     *node
	catalog *catalog
	only    map[string]bool
	inUse   func(path string) bool
	trails  trails
	folders map[string]*Version // The last that was seen of each folder that has gone.
	cleared map[string]bool     // Whether someone else removed it.
	items   map[string]*Item    // By Path.
	sources map[string]*Item    // The moves, by From.
	added   []*Item             // Also holds those that have left items.
}

// newPlanner follows the records, the last of which leads to now.
func newPlanner(records []record, s Selection, now *node, c *catalog) *planner {
	p := &planner{
		now: now, catalog: c, inUse: s.InUse, only: map[string]bool{}, folders: map[string]*Version{}, cleared: map[string]bool{},
		items: map[string]*Item{}, sources: map[string]*Item{}, trails: newTrails(),
	}
	for _, path := range s.Only {
		p.only[databaseOf(path)] = true
		for _, suffix := range sideSuffixes {
			p.only[databaseOf(path)+suffix] = true
		}
	}
	for _, r := range records {
		for _, d := range r.deltas {
			if d.before.savedDir() {
				p.folders[d.path], p.cleared[d.path] = d.before, !d.author.own()
			}
		}
		if r.number >= s.From {
			p.trails.follow(r.number, r.deltas, s.Role)
		}
	}
	return p
}

func (p *planner) plan() *Plan {
	p.trails.ends()
	p.followGone()
	for _, c := range p.leadingBack(p.asMade()) {
		if p.chosen(c.Path) || c.From != "" && p.chosen(c.From) {
			p.add(c)
		}
	}
	p.holdHalves()
	p.mergeMoves()
	p.holdCarried()
	p.holdOpen()
	for _, it := range p.ordered() {
		if it.Target.Type != None && !it.Unavailable {
			it.hinder(p.provide(parent(it.Path)))
		}
	}
	p.checkEmptied()
	p.holdHalves() // The folders may have hindered more.
	plan := &Plan{Threads: p.threads(), Items: slices.Grow([]Item(nil), len(p.items))}
	for _, it := range p.ordered() {
		plan.Items = append(plan.Items, *it)
	}
	return plan
}

// ordered returns the items that there are now, in order of path.
func (p *planner) ordered() []*Item {
	if len(p.added) > len(p.items) {
		p.added = slices.DeleteFunc(slices.Clone(p.added), func(it *Item) bool { return p.items[it.Path] != it })
	}
	slices.SortFunc(p.added, func(a, b *Item) int { return strings.Compare(a.Path, b.Path) })
	return p.added
}

func (p *planner) at(path string) *Version { return p.now.find(path).version() }

func (p *planner) chosen(path string) bool {
	t := p.trails.at[path]
	return len(p.only) == 0 || p.only[""] || within(path, p.only) || t != nil && within(t.left, p.only)
}

// followGone keeps a move back from bringing back a file that has been removed since.
func (p *planner) followGone() {
	for _, file := range p.trails.threads {
		if file.began == nil || file.ended == nil || file.began == file.ended || p.at(file.ended.path).Type != None {
			continue
		}
		if why := file.ended.conflict(nothing); why != 0 {
			file.began.theirs = max(file.began.theirs, why)
		} else {
			file.began.before = nothing // The work that made it has been undone.
		}
	}
}

// asMade returns the moves that the selected changes add up to.
func (p *planner) asMade() []Change {
	var deltas []*delta
	for _, t := range p.trails.list {
		if (t.before.Type == None) != (t.after.Type == None) {
			deltas = append(deltas, &t.delta)
		}
	}
	return slices.DeleteFunc(changesAmong(changing(deltas)), func(c Change) bool { return c.Kind != Moved })
}

// leadingBack returns the changes that lead from the present to the target.
func (p *planner) leadingBack(moves []Change) (back []Change) {
	settled := map[string]bool{}
	for _, c := range moves {
		// A file that was changed after it was moved goes back as it is now.
		if now := p.at(c.Path); now.Type == File && !alike(now, c.After) && p.at(c.From).Type == None {
			back = append(back, Change{Path: c.From, From: c.Path, Kind: Moved, Before: now, After: now})
			settled[c.From], settled[c.Path] = true, true
		}
	}
	deltas := make([]delta, 0, len(p.trails.at))
	for _, t := range p.trails.list {
		now := p.at(t.path)
		undoneByHand := t.conflict(now) != 0 && untouched(now, t.before)
		if differs(t.before, t.after) && differs(now, t.before) && !undoneByHand && !settled[t.path] {
			deltas = append(deltas, delta{t.path, Restore, now, t.before})
		}
	}
	return slices.Insert(changes(deltas), 0, back...)
}

// add makes an item of a change that leads from the present to the target.
func (p *planner) add(c Change) *Item {
	now, target := c.Before, c.After
	it := &Item{
		Path: c.Path, From: c.From, Now: now, Target: target,
		Action: [...]Action{Added: PutBack, Changed: Revert, Deleted: Remove, Moved: MoveBack}[c.Kind],
		Dir:    cmp.Or(target.Type, now.Type) == Dir,
	}
	if p.items[c.Path], p.added = it, append(p.added, it); c.Kind == Moved {
		p.sources[c.From] = it
	}
	for _, d := range it.deltas() {
		t := p.trails.at[d.path]
		if it.hinder(t.conflict(p.at(d.path))); t != nil {
			it.Doubted = cmp.Or(it.Doubted, t.doubted)
		}
		if t != nil && c.Kind != Moved && it.Why == 0 && !untouched(t.after, now) {
			it.hinder(ChangedLater) // Undoing other work has put it there.
		}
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
func offLimits(v *Version) bool {
	return v.Unsaved == GapGit || v.Unsaved == GapSpecial && v.Type != Special
}

// mergeMoves leaves a file what later moves gave it: its new name if the selected ones only changed its
// folder, and its new folder if they only changed its name. Any other goes all the way back.
func (p *planner) mergeMoves() {
	var further []string
	for _, it := range p.added {
		if it.Action == MoveBack && p.trails.at[it.From].left != it.From {
			further = append(further, it.From)
		}
	}
	slices.Sort(further)
	for _, from := range further {
		it, t := p.sources[from], p.trails.at[from]
		dir, dirMerges := merge(parent(it.Path), parent(t.left), parent(from))
		name, nameMerges := merge(base(it.Path), base(t.left), base(from))
		if to := join(dir, name); dirMerges && nameMerges && p.at(to).Type == None && p.items[to] == nil {
			delete(p.items, it.Path)
			it.Path, it.merged, p.items[to] = to, true, it
		}
	}
}

// merge takes back the change from was to made, and keeps that from made to now. It cannot do both to one thing.
func merge(was, made, now string) (string, bool) {
	if was == made {
		return now, true
	}
	return was, made == now
}

// provide sees to it that dir will be a folder, and returns what hinders that.
func (p *planner) provide(dir string) Obstacle {
	now, it := p.at(dir), p.items[dir]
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
	t := p.trails.at[dir]
	if t != nil && t.before.savedDir() {
		target = t.before
	}
	if !known {
		target = &Version{Type: Dir, Mode: 0o755, ModTime: time.Unix(time.Now().Unix(), 0)}
	}
	it = p.add(changes([]delta{{dir, Restore, now, target}})[0])
	if it.implied = now.Type == None; it.implied && t == nil && !p.cleared[dir] {
		it.Conflict, it.Why = false, 0
	}
	it.hinder(p.provide(parent(dir)))
	return it.Why
}

// checkEmptied hinders the removal of each folder that would not be empty, deepest first, so that the
// folders above it are hindered too.
func (p *planner) checkEmptied() {
	filled := map[string]bool{}
	for _, it := range slices.Backward(p.ordered()) {
		path := it.Path
		if it.Now.Type == Dir && it.Target.Type != Dir {
			if filled[path] {
				it.hinder(HoldsOthers)
			}
			for _, kid := range p.now.find(path).children() {
				inside := join(path, kid.name)
				switch leaving := cmp.Or(p.sources[inside], p.items[inside]); {
				case litter(kid) && (leaving == nil || leaving.Action == Remove && leaving.Conflict):
					delete(p.items, inside)
				case leaving == nil || leaving.Unavailable:
					it.hinder(HoldsOthers)
				case leaving.Conflict:
					it.hinder(leaving.Why)
				}
			}
		}
		if it.Target.Type != None {
			filled[parent(path)] = true
		}
	}
}

// threads says which changes the items take back.
func (p *planner) threads() []Thread {
	all := slices.Grow([]Thread(nil), len(p.trails.threads))
	for _, file := range p.trails.threads {
		wanted := len(p.only) == 0
		for _, t := range [...]*trail{file.began, file.ended} {
			if t == nil {
				continue
			}
			if it := cmp.Or(p.sources[t.path], p.items[t.path]); it != nil {
				if file.Items = append(file.Items, it.Path); it.Action != MoveBack {
					file.Changes, file.rewrites = append(file.Changes, file.rewrites...), nil
				} else if !it.merged {
					file.Changes, file.moves = append(file.Changes, file.moves...), nil
				}
			}
			wanted, file.Moot = wanted || p.chosen(t.path), file.Moot || differs(t.before, t.after)
		}
		if file.Moot = file.Moot && file.Items == nil; wanted || file.Items != nil {
			slices.Sort(file.Items)
			file.Items = slices.Compact(file.Items)
			all = append(all, file.Thread)
		}
	}
	return all
}
