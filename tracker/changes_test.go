package tracker_test

import (
	"strings"
	"testing"

	"tickmark/tracker"
)

// step reads changes such as "add a 1", "change a 1 2", "delete a 2" and "move a b 1", in which the
// digits stand for contents and "/" for a folder.
func step(number int, owner tracker.Key, text string) tracker.Changed {
	version := func(content string) *tracker.Version {
		if content == "/" {
			return &tracker.Version{Dir: true}
		}
		return &tracker.Version{Content: content, Size: int64(content[0] - '0')}
	}
	e := tracker.Changed{Step: number, Owner: owner}
	for one := range strings.SplitSeq(text, ",") {
		words := strings.Fields(one)
		file := tracker.FileChange{Path: words[1]}
		switch words[0] {
		case "add":
			file.Kind, file.After = tracker.FileAdded, version(words[2])
		case "delete":
			file.Kind, file.Before = tracker.FileDeleted, version(words[2])
		case "change":
			file.Kind, file.Before, file.After = tracker.FileChanged, version(words[2]), version(words[3])
		case "move":
			file = tracker.FileChange{Kind: tracker.FileMoved, From: words[1], Path: words[2], Before: version(words[3]), After: version(words[3])}
		}
		e.Files = append(e.Files, file)
	}
	return e
}

func TestNetChanges(t *testing.T) {
	for steps, want := range map[string]string{
		"add a 1; change a 1 2":                "added a",
		"add a 1; move a b 1; delete b 1":      "",
		"change a 1 2; change a 2 1":           "",
		"move a b 1; move b c 1":               "moved a c",
		"move a b 1; move b a 1":               "",
		"move a b 1; delete b 1":               "deleted a",
		"move a b 1, move b a 2":               "moved b a, moved a b",
		"move a t 1; move b a 2; move t b 1":   "moved b a, moved a b",
		"move a b 1, add a 2":                  "added a, moved a b",
		"move a b 1; add a 2; delete b 1":      "changed a",
		"add b 2; move a b 1":                  "moved a b",
		"delete a 1; add a 2":                  "changed a",
		"delete a 1; add a 1":                  "",
		"delete a 1; add b 1":                  "moved a b",
		"add b 1; delete a 1":                  "moved a b",
		"delete a 1, delete b 1; add c 1":      "deleted b, moved a c",
		"delete a 0; add b 0":                  "deleted a, added b",
		"add d /, add d/a 1, add e /, add z 2": "added e, added z, added d/a",
		"delete d /, delete d/a 1; add d 2":    "changed d, deleted d/a",
	} {
		s := begun()
		for i, text := range strings.Split(steps, ";") {
			s.tell(step(i+1, tracker.NoTask, text))
		}
		changes := &s.View().All
		equal(t, steps, net(changes), want)
		equal(t, steps, changes.Net().Deleted, strings.Count(want, "deleted"))
	}
}

func TestAFileElsewhereIsListedOnceInEachReceipt(t *testing.T) {
	touch := func(owner tracker.Key) tracker.Changed {
		return tracker.Changed{Owner: owner, Elsewhere: []string{"/x"}}
	}
	job := begun().tell(create(1, "A"), touch(1), touch(1), touch(tracker.NoTask))
	equal(t, "lists", [][]string{job.All.Elsewhere, job.Task(1).Elsewhere, job.Receipt(tracker.NoTask).Elsewhere}, [][]string{{"/x"}, {"/x"}, {"/x"}})
}
