package supervisor_test

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"

	"tickmark/tracker"
)

var seeds = flag.Uint64("seeds", 6, "how many random jobs to run")

// scribbler makes up trees and changes from few enough names that they collide.
type scribbler struct{ *rand.Rand }

func (r scribbler) name() string {
	names := []string{"a", "A", "b c", ".d", "é", "写真"}
	name := names[r.IntN(len(names))]
	if r.IntN(2) == 0 {
		return path.Join(name, names[r.IntN(len(names))])
	}
	return name
}

func (r scribbler) content() string { return strings.Repeat(fmt.Sprint(r.IntN(3), "\r\n"), r.IntN(4)) }

// change may well fail, as when a folder is in the way, which must leave the receipts true too.
func (r scribbler) change() reply {
	commands := []string{
		"rm -rf '%[1]s'", "mv '%s' '%s'", "cp -r '%s' '%s'", "mkdir -p '%[1]s'", "echo more >> '%[1]s'", "chmod 755 '%[1]s'",
		"rm -rf '%[1]s'; echo x > '%[1]s'", "mv '%[1]s' t; mv '%[2]s' '%[1]s'; mv t '%[2]s'", "ln -s '%s' '%s'", "rm -f '%[1]s'/*",
	}
	if pick := r.IntN(len(commands) + 2); pick < len(commands) {
		return shell(fmt.Sprintf(commands[pick], r.name(), r.name()))
	}
	return write(r.name(), r.content())
}

func TestRandomChangesGoBackExactly(t *testing.T) {
	const tasks = 3
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s, r := newStory(t, nil), scribbler{rand.New(rand.NewPCG(seed, 0))}
			for range 16 {
				if file := s.path(r.name()); os.MkdirAll(path.Dir(file), 0o750) == nil {
					_ = os.WriteFile(file, []byte(r.content()), fs.FileMode(0o600+0o100*r.IntN(2))) // A folder may have the name.
				}
			}
			states := []files{s.snapshot()}
			s.start()
			s.ends(tracker.Done)
			for id := 1; id <= tasks; id++ {
				s.followUp(plan(fmt.Sprint("Task ", id)), task(id, r.change(), r.change(), r.change(), r.change(), r.change()))
				s.eventually("the task is done", func() bool {
					if len(s.job.View().Asks) > 0 {
						s.allow()
					}
					return !s.job.View().Running()
				})
				s.lists(s.ends(tracker.Done).Foreign)
				states = append(states, s.snapshot())
			}
			s.restart()
			s.goBack(wholeJob)
			s.equal("undone", s.snapshot(), states[0])
			s.goBack(reversal)
			s.equal("redone", s.snapshot(), states[tasks])
			for id := tasks; id >= 1; id-- {
				s.goBack(s.before(id))
				s.equal(fmt.Sprint("before task ", id), s.snapshot(), states[id-1])
			}
		})
	}
}
