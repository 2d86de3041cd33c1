//go:build linux

package soak

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/scripts/stage"
	"tickmark/tracker/history"
)

// fill gives a folder some 8 MB of files that no earlier checkpoint holds.
func fill(s *stage.Stage, folder string, random *rand.Rand) {
	noise := rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, random.Uint64())))
	files := map[string]string{"menu.txt": "Rye bread\n", "prices.csv": "rye,3.50\n"}
	for n := range 120 {
		content := make([]byte, random.IntN(128<<10))
		_, _ = noise.Read(content) // It never fails.
		files[fmt.Sprintf("%s/%d.dat", []string{"photos", "notes", "drafts", "finals"}[n%4], n/4)] = string(content)
	}
	agenttest.WriteFiles(s, folder, files)
}

// tidying adds, deletes, moves and overwrites the files of fill, by tool and by shell.
var tidying = []agenttest.Step{
	agenttest.Do(agenttest.Create("Write an index", ""), agenttest.Create("Clear out", "")),
	agenttest.Do(agenttest.Update("1", "in_progress")),
	agenttest.Do(agenttest.Write("index.txt", strings.Repeat("An entry.\n", 5000))),
	agenttest.Do(agenttest.Update("1", "completed"), agenttest.Update("2", "in_progress")),
	agenttest.Do(agenttest.Shell("rm -r photos", "Delete the photos")),
	agenttest.Do(agenttest.Shell("mkdir archive && mv notes archive/ && cp drafts/* finals/", "File the rest")),
	agenttest.Do(agenttest.Shell("cat prices.csv >> menu.txt; echo > prices.csv", "Merge the prices")),
	agenttest.Do(agenttest.Update("2", "completed")),
}

// state holds, for each path in a folder, its mode and a file's date and hash.
type state map[string]string

func stateOf(s *stage.Stage, folder string) state {
	s.Helper()
	all := state{}
	s.Must(filepath.Walk(folder, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == folder {
			return err
		}
		name := path[len(folder)+1:]
		if all[name] = info.Mode().String(); info.Mode().IsRegular() {
			var content []byte
			content, err = os.ReadFile(path)
			all[name] += fmt.Sprintf(" %d %x", info.ModTime().UnixNano(), sha256.Sum256(content))
		}
		return err
	}))
	return all
}

// differences names the paths in which two states differ.
func (a state) differences(b state) (names []string) {
	for _, either := range []state{a, b} {
		for name := range either {
			if a[name] != b[name] {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// goesBackTo undoes the last job, which has to leave the folder as it was.
func goesBackTo(s *stage.Stage, folder string, want state) {
	s.Helper()
	said := s.Run("restore", "--yes", "last")
	got := stateOf(s, folder)
	if names := want.differences(got); names != nil {
		s.Fatalf("going back left %s as %q, not %q, and these changed: %q\n%s\n%s", names[0], got[names[0]], want[names[0]], names, said, s.Run("report", "last"))
	}
}

func storedJobs(s *stage.Stage) []history.Summary {
	s.Helper()
	store, err := history.Open(s.Data)
	s.Must(err)
	defer store.Close()
	jobs, err := store.Jobs()
	s.Must(err)
	return jobs
}

// awaitEnding waits for the last job to end, and returns its outcome.
func awaitEnding(s *stage.Stage) (outcome string) {
	s.Helper()
	s.Until("the job ends", 100*time.Millisecond, func() bool {
		outcome = s.Report("last").Outcome
		return outcome != "running"
	})
	return outcome
}
