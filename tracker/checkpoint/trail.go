package checkpoint

// trail is all that a job did to one path: from the state before its first
// change to the state after its last.
type trail struct {
	delta
	mixed     bool // What the job left may hold work that someone else did in between.
	everMixed bool // It did at some time, so a restore may have brought that work back.
}

// trails follows the job's own changes through the wanted steps.
func trails(records []record, wanted func(step int) bool) map[string]*trail {
	all := map[string]*trail{}
	for _, r := range records {
		if !wanted(r.number) {
			continue
		}
		for _, d := range r.deltas {
			switch t := all[d.path]; {
			case !d.author.own():
			case t == nil:
				all[d.path] = &trail{delta: d}
			default:
				t.extend(d)
			}
		}
	}
	return all
}

func (t *trail) extend(d delta) {
	if differs(t.before, t.after) {
		t.mixed = t.mixed || !untouched(t.after, d.before)
		t.after, t.author = d.after, t.author.and(d.author)
	} else {
		// Earlier changes that cancel out have left nothing to go back from.
		t.delta, t.mixed = d, false
	}
	t.everMixed = t.everMixed || t.mixed
	t.mixed = t.mixed || t.everMixed && d.author == Restore
}
