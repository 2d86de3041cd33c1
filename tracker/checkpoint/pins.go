package checkpoint

import (
	"errors"
	"os"
	"path/filepath"
)

// reach says how much a pin keeps.
type reach uint8

const (
	object     reach = iota // The object alone.
	listings                // A listing, and the listings below it.
	everything              // Those, and the content of their files.
)

// pin is a reason to keep an object.
type pin struct {
	hash  Hash
	reach reach
}

// pinsOf returns what a journal keeps. Once released, that is only what it takes
// to go back and to show the job's changes.
func pinsOf(records []record, released bool) (pins []pin) {
	if at := summarize(records).baseline; at >= 0 && released {
		pins = append(pins, pin{records[at].root, listings})
	} else if at >= 0 {
		pins = append(pins, pin{records[at].root, everything})
	}
	for _, r := range records {
		for _, d := range r.deltas {
			for _, v := range [...]*Version{d.before, d.after} {
				if v.stored() && (d.author.answerable() || !released) {
					pins = append(pins, pin{v.Content, object})
				}
			}
		}
	}
	return pins
}

// holder is an index or a job.
type holder struct {
	job, index string // One of them is set.
	summary
	damaged bool
	pins    []pin
}

// tally counts the pins on each object, so that the room to be had by giving up
// a holder is known without a sweep.
type tally struct {
	catalog *catalog
	holders []*holder
	counts  map[pin]int
	bytes   int64 // Of all pinned objects, as stored.
}

func (s *Store) tally(c *catalog) (*tally, error) {
	t := &tally{catalog: c, counts: map[pin]int{}}
	indexes, err1 := named(filepath.Join(s.dir, foldersDir), indexSuffix)
	jobs, err2 := named(filepath.Join(s.dir, jobsDir), journalSuffix)
	if err := errors.Join(err1, err2, c.refresh()); err != nil {
		return nil, err
	}
	for _, name := range indexes {
		folder, root, err := readIndex(s.indexPath(name))
		if err != nil && !lost(err) {
			return nil, err
		}
		if info, statErr := os.Stat(s.indexPath(name)); err == nil && statErr == nil {
			sum := summary{folder: folder, time: info.ModTime().Unix()}
			t.holders = append(t.holders, &holder{index: name, summary: sum, pins: []pin{{root, everything}}})
		}
	}
	for _, job := range jobs {
		l := ledger{path: s.jobPath(job, journalSuffix)}
		err := l.catchUp()
		if err != nil && !lost(err) {
			return nil, err
		}
		h := &holder{job: job, summary: summarize(l.records), damaged: err != nil}
		if h.pins = pinsOf(l.records, h.released && !h.damaged); len(h.pins) > 0 {
			t.holders = append(t.holders, h)
		}
	}
	for _, h := range t.holders {
		if err := t.count(h.pins, 1); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// count adds pins, or with by at -1 takes them away.
func (t *tally) count(pins []pin, by int) error {
	for _, p := range pins {
		before := t.counts[p]
		if t.counts[p] += by; before != 0 && before+by != 0 {
			continue
		}
		if p.reach == object {
			if err := t.countObject(p.hash, by); err != nil {
				return err
			}
			continue
		}
		entries, err := t.catalog.readListing(p.hash)
		if err != nil && !lost(err) {
			return err
		}
		below := []pin{{p.hash, object}}
		for _, e := range entries {
			if e.savedDir() {
				below = append(below, pin{e.listing, p.reach})
			} else if e.stored() && p.reach == everything {
				below = append(below, pin{e.Content, object})
			}
		}
		if err := t.count(below, by); err != nil {
			return err
		}
	}
	return nil
}

func (t *tally) countObject(h Hash, by int) error {
	at, ok := t.catalog.find(h)
	if !ok {
		return nil
	}
	t.bytes += int64(by) * min(at.length, at.pack.weight)
	parts, err := t.catalog.parts(at)
	for _, part := range parts {
		err = errors.Join(err, t.count([]pin{{part, object}}, by))
	}
	return err
}

// repin changes what a holder keeps.
func (t *tally) repin(h *holder, pins []pin) error {
	err := errors.Join(t.count(pins, 1), t.count(h.pins, -1))
	h.pins = pins
	return err
}
