package tracker_test

import (
	"fmt"
	"testing"

	"tickmark/agent"
	"tickmark/tracker"
)

func TestFindingsFollowTheFilesAsTheyStand(t *testing.T) {
	empty := tracker.Finding{Kind: tracker.FoundEmpty}
	faulty := func(path string) tracker.Examined {
		return tracker.Examined{Owner: 1, Path: path, Findings: []tracker.Finding{empty}}
	}
	found := func(job *tracker.Job) []any {
		faults, sound := job.Findings(1)
		return []any{faults, sound}
	}
	s := begun()
	first := s.tell(create(1, "A"), set(1, agent.InProgress), step(1, 1, "add a 0, add b 0"), faulty("a"), faulty("b"))
	mended := s.tell(step(2, 1, "change a 0 1"), tracker.Examined{Owner: 1, Path: "a", Opens: true}, finished, settled)
	undone := s.tell(tracker.WentBack{Reach: tracker.SomeFiles, Step: 3, Files: step(0, 0, "delete b 0").Files})
	a, b := tracker.FileFinding{Path: "a", Finding: empty}, tracker.FileFinding{Path: "b", Finding: empty}
	equal(t, "at first", found(first), []any{[]tracker.FileFinding{a, b}, 0})
	equal(t, "one mended", found(mended), []any{[]tracker.FileFinding{b}, 1})
	equal(t, "the other undone", found(undone), []any{[]tracker.FileFinding(nil), 1})
}

func BenchmarkFindingsAmong100000FilesAfterARestore(b *testing.B) {
	s, changed := begun(), tracker.Changed{Step: 1, Owner: tracker.NoTask}
	for i := range 100_000 {
		changed.Files = append(changed.Files, step(0, 0, fmt.Sprintf("add %06d 1", i)).Files...)
	}
	for _, file := range changed.Files[len(changed.Files)-200:] {
		s.tell(tracker.Examined{Owner: tracker.NoTask, Path: file.Path, Opens: true})
	}
	job := s.tell(changed, finished, settled, tracker.WentBack{Reach: tracker.SomeFiles, Step: 2, Files: step(0, 0, "delete 000000 1").Files})
	for b.Loop() {
		job.Findings(tracker.NoTask)
	}
}
