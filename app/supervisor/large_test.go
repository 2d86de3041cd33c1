package supervisor_test

import (
	"fmt"
	"testing"

	"tickmark/tracker"
)

func TestInALargeFolderEditsAndThenAProgramAreAllTakenBack(t *testing.T) {
	given := files{"notes.txt": "old"}
	for n := range 6000 {
		given[fmt.Sprintf("scans/%d/%d.txt", n/100, n)] = fmt.Sprint(n)
	}
	s := newStory(t, given, allowShell)
	s.start(write("index.txt", "All scans"))
	s.ends(tracker.Done)
	s.followUp(write("more.txt", "More"), shell("rm -r scans/7 notes.txt"))
	s.equal("files with no copy", s.ends(tracker.Done).Protection.Gaps, 0)
	s.equal("gone", s.exists("scans/7"), false)
	s.goBack(tracker.Target{Reach: tracker.WholeJob})
	s.holds(given)
}
