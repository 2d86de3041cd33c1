package checkpoint

import (
	"cmp"
	"slices"

	"tickmark/tracker/paths"
)

// basis is what a plan was worked out from. It spares the restore that follows from reading it all again.
type basis struct {
	ledger ledger
	// state is the job's, and now the folder's. The key names that folder.
	state, now *node
	key        string
	catalog    *catalog
}

// Reopen is [Store.Journal] for a job of which there is an earlier plan.
func (s *Store) Reopen(earlier *Plan, job, folder string, more ...paths.Extra) (*Journal, error) {
	b := earlier.basis
	if b == nil || b.ledger.path != s.jobPath(job, journalSuffix) {
		return s.Journal(job, folder, more...)
	}
	l := b.ledger
	if err := l.catchUp(); err != nil {
		return nil, err
	}
	j, err := s.open(job, l, folder, more)
	if err != nil {
		return nil, err
	}
	if b.state != nil {
		j.state, j.applied, j.of = b.state, len(b.ledger.records), b.ledger.header
	}
	if j.folder.key == b.key {
		j.folder.lent.Store(b.now)
	}
	return j, nil
}

// stands reports whether planning again would give the same, for the same selection.
func (p *Plan) stands(b *basis, inUse func(path string) bool) bool {
	if p == nil || p.basis == nil || p.basis.ledger.header != b.ledger.header || p.basis.ledger.end != b.ledger.end {
		return false
	}
	return len(compare(p.basis.now, b.now)) == 0 && !slices.ContainsFunc(p.Items, func(it Item) bool {
		return it.Unavailable || it.Now.Type == File && inUse != nil && inUse(cmp.Or(it.From, it.Path)) ||
			!alike(it.Now, it.Target) && it.Target.savedFile() && !b.catalog.has(it.Target.Content)
	})
}
