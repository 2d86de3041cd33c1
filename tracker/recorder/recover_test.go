package recorder

import (
	"testing"
	"time"

	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
)

func TestWhatAnEditLeftHalfDoneIsTheJobs(t *testing.T) {
	began := time.Now()
	judge := unseen{Named: [][]byte{[]byte("index.txt")}, Since: began}.judge(paths.Folders{Folder: t.TempDir()}, began.Add(exitGrace))
	edit := activeCall{writes: paths.SetOf([]string{"index.txt"})}
	for path, want := range map[string]checkpoint.Author{
		"index.txt": checkpoint.Job, "index.txt.tmp.11554.7f8b56cace43": checkpoint.Job,
		"index.txt.tmp": checkpoint.Outside, "other.txt.tmp.11554.7f8b56cace43": checkpoint.Outside,
	} {
		found := []checkpoint.Change{{
			Path: path, Kind: checkpoint.Added, Before: &checkpoint.Version{}, After: &checkpoint.Version{Type: checkpoint.File, ModTime: began},
		}}
		if judge(found); found[0].Author != want {
			t.Errorf("after a crash, %s is by %d, want %d", path, found[0].Author, want)
		}
		if got := edit.wrote(path); got != (want == checkpoint.Job) {
			t.Errorf("the edit wrote %s: %t", path, got)
		}
	}
}
