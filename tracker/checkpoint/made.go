package checkpoint

import "tickmark/tracker/paths"

// claudes holds the versions that the job was seen to make and that nobody else has laid claim to. Each
// leads to the content of someone else's that it was made from, which is zero if there is none.
type claudes map[writing]Hash

// writing tells a version from another of the same content, and stays the same through a move.
type writing struct {
	content Hash
	at      int64
}

func (v *Version) writing() writing { return writing{v.Content, v.ModTime.UnixNano()} }

// follow takes in the deltas of a step.
func (made claudes) follow(deltas []delta) {
	for _, d := range deltas {
		switch basis, proved := made[d.before.writing()]; {
		case !d.after.savedFile() || d.author == Job:
		case d.author != Made:
			delete(made, d.after.writing())
		case proved:
			made[d.after.writing()] = basis
		case d.before.Content != d.after.Content:
			made[d.after.writing()] = d.before.Content
		}
	}
}

// worthNaming reports whether anyone would miss a version of a file.
func worthNaming(path string, v *Version) bool {
	return v.savedFile() && v.Size > 0 && !paths.IsLitter(path) && !paths.IsLock(path)
}

// discarded returns the changes of a restore, which is the last of the steps, that took away bytes which
// are neither in the folder now nor provably the job's.
func discarded(records []record, restore Step, now *node) (lost []Change) {
	made, held := claudes{}, map[Hash]bool{{}: true}
	for _, r := range records {
		if r.number < restore.Number {
			made.follow(r.deltas)
		}
	}
	now.walk("", func(_ string, n *node) { held[n.Content] = true })
	for _, c := range restore.Changes {
		basis, proved := made[c.Before.writing()]
		if c.Author == Restore && worthNaming(c.Path, c.Before) && !held[c.Before.Content] && (!proved || !held[basis]) {
			lost = append(lost, c)
		}
	}
	return lost
}
