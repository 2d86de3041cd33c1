package checkpoint

import "slices"

// Taken returns the paths of the items that are carried out, given those that the person wants. Folders
// come back with their files and stay with them, and a database goes whole or not at all.
func (p *Plan) Taken(want func(Item) bool) map[string]bool {
	taken, items := map[string]bool{}, make([]*Item, len(p.Items))
	for i, it := range p.Items {
		items[i], taken[it.Path] = &p.Items[i], !it.Unavailable && !it.implied && want(it)
	}
	for _, together := range databases(items) {
		if slices.ContainsFunc(together, func(it *Item) bool { return !taken[it.Path] }) {
			for _, it := range together {
				taken[it.Path] = false
			}
		}
	}
	// Backward, what a folder holds comes before the folder.
	needed, staying := map[string]bool{}, map[string]bool{}
	for _, it := range slices.Backward(items) {
		if it.Action == PutBack && it.Dir && needed[it.Path] && !it.Unavailable {
			taken[it.Path] = true
		}
		switch {
		case taken[it.Path] && it.Target.Type != None:
			needed[parent(it.Path)] = true
		case !taken[it.Path] && it.Now.Type != None:
			for dir := range lineage(parent(it.deltas()[0].path)) {
				staying[dir] = true
			}
		}
	}
	for _, it := range items {
		if !taken[it.Path] || it.Action == Remove && staying[it.Path] {
			delete(taken, it.Path)
		}
	}
	return taken
}

// choose returns what the wanted items do, and those that are out of date.
func choose(p *Plan, want func(Item) bool, now *node) (deltas []delta, stale []Failure) {
	wanted, changed := p.Taken(want), map[string]bool{}
	for _, it := range p.Items {
		if wanted[it.Path] && slices.ContainsFunc(it.deltas(), func(d delta) bool { return outdated(d.before, now.find(d.path).version()) }) {
			changed[it.Path], stale = true, append(stale, Failure{it.Path, ErrChanged})
		}
	}
	if stale != nil {
		wanted = p.Taken(func(it Item) bool { return want(it) && !changed[it.Path] })
	}
	listed, deltas := map[string]bool{}, make([]delta, 0, 2*len(wanted))
	for _, it := range p.Items {
		if wanted[it.Path] && !changed[it.Path] {
			deltas, listed[it.deltas()[0].path] = append(deltas, it.deltas()...), true
		}
	}
	for _, d := range deltas {
		if d.before.Type != Dir || d.after.Type == Dir {
			continue
		}
		for _, kid := range now.find(d.path).children() {
			if path := join(d.path, kid.name); litter(kid) && !listed[path] {
				deltas = append(deltas, delta{path, Restore, &kid.Version, nothing})
			}
		}
	}
	return deltas, stale
}

// outdated also catches a file that was saved at the preview and is not now.
func outdated(previewed, now *Version) bool {
	return differs(previewed, now) || previewed.Unsaved == 0 && now.Unsaved != 0
}
