package checkpoint

import "testing"

// No test can make a cloud file, so this starts from what the system says of one.
func TestOnlineOnlyFilesAreNotOpened(t *testing.T) {
	r := started(t, "photo", "p", "album/a", "a")
	s := newScanner(background, placeOf(r.dir), DefaultLimits(), r.store.objects(), r.job.state)
	defer s.stop(nil)
	var evicted patch
	for _, name := range []string{"album", "photo"} {
		found, err := statPath(r.abs(name))
		r.must(err)
		found.Unsaved = GapOnlineOnly
		evicted.replace(name, s.entry("", found, r.job.state.child(name)))
	}
	now := evicted.apply(r.job.state)
	var coverage Coverage
	coverage.add("", now)
	r.equal(coverage, Coverage{Gaps: []Gap{{"album", GapOnlineOnly}, {"photo", GapOnlineOnly}}})
	r.equal(len(s.unread), 0)
	r.equal(told(changes(compare(r.job.state, now))), "")
}
