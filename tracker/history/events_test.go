package history

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"tickmark/agent"
	"tickmark/tracker"
)

const writerVariable = "TICKMARK_TEST_HISTORY_WRITER"

func TestMain(m *testing.M) {
	if dir := os.Getenv(writerVariable); dir != "" {
		panic(writeUntilKilled(dir))
	}
	os.Exit(m.Run())
}

// writeUntilKilled is another Tickmark, which prints the number of each event that it has stored.
func writeUntilKilled(dir string) error {
	s, err := Open(dir)
	if err != nil {
		return err
	}
	unlock, err := s.Lock("j")
	if err != nil {
		return err
	}
	defer unlock()
	for n := 0; err == nil; n++ {
		if err = s.Append(Summary{ID: "j"}, records(agent.Said{Text: strconv.Itoa(n)})); err == nil && n%7 == 0 {
			err = s.Pack("j")
		}
		fmt.Println(n)
	}
	return err
}

func TestAJobIsReadWhileAnotherProcessWritesItAndAfterAKill(t *testing.T) {
	dir := t.TempDir()
	self, err := os.Executable()
	must(t, err)
	writer := exec.Command(self)
	writer.Env, writer.Stderr = append(os.Environ(), writerVariable+"="+dir), os.Stderr
	out, err := writer.StdoutPipe()
	must(t, errors.Join(err, writer.Start()))
	kill := func() { _, _ = writer.Process.Kill(), writer.Wait() }
	defer kill()

	s, stored := open(t, dir), 0
	check := func(want tracker.Outcome) {
		job, err := s.Load("j")
		must(t, err)
		equal(t, "job", []any{job.Outcome, job.Entries.Len() >= stored}, []any{want, true})
		for i := range job.Entries.Len() {
			equal(t, "entry", job.Entries.At(i).Text, strconv.Itoa(i))
		}
	}
	for lines := bufio.NewScanner(out); stored < 200 && lines.Scan(); {
		if stored++; stored%20 == 1 {
			check(tracker.Running)
		}
	}
	_, err = s.Lock("j")
	is(t, err, ErrInUse)
	kill()
	check(tracker.Stopped)
	unlock, err := s.Lock("j")
	must(t, err)
	equal(t, "locked", s.Locked("j"), true)
	unlock()
	equal(t, "locked", s.Locked("j"), false)
}

func TestPackingChangesNoRecord(t *testing.T) {
	s := open(t, t.TempDir())
	var all []tracker.Record
	var packers errgroup.Group
	for n := range 600 {
		next := records(agent.Said{Text: strings.Repeat(strconv.Itoa(n), n)}, agent.Began{Call: "c"})
		must(t, s.Append(Summary{ID: "j"}, next))
		all = append(all, next...)
		if n > 500 && n%10 == 0 {
			packers.Go(func() error { return s.Pack("j") })
			packers.Go(func() error { return s.Pack("j") })
		}
	}
	must(t, errors.Join(packers.Wait(), s.Pack("j"), s.Pack("none")))
	count, _ := s.Count("j")
	equal(t, "count", count, len(all))
	equal(t, "records", replayed(t, s, "j"), all)
	var rows, size int
	must(t, s.reads.QueryRow(`SELECT count(*), sum(length(data)) FROM events`).Scan(&rows, &size))
	equal(t, "few and small rows", []bool{rows < 40, size < 50_000}, []bool{true, true})
}

func TestRebuildingGivesTheJobThatReplayingDoes(t *testing.T) {
	s, want := open(t, t.TempDir()), tracker.New()
	const id = `a,"output":`
	all := append(madeUp(1, 100), records(
		tracker.Sent{}, agent.Call{ID: id}, agent.CallResult{Call: id, Failed: true, Output: "b"}, agent.CallResult{Output: "c"},
	)...)
	must(t, s.Append(Summary{ID: "j"}, all))
	must(t, s.Replay("j", want.Apply))
	got, count, err := s.Rebuild("j")
	equal(t, "job", []any{got.Peek().Entries, got.Peek().Counts, count, err}, []any{want.Peek().Entries, want.Peek().Counts, len(all), nil})
}

func TestDamagedEventsAreNotTakenForAShorterJob(t *testing.T) {
	for _, damage := range []string{
		`DELETE FROM events WHERE first = 0`,
		`UPDATE events SET data = substr(data, 1, length(data) - 2) WHERE packed`,
		`UPDATE events SET data = x'' WHERE NOT packed`,
		`UPDATE events SET data = replace(data, 'said', 'sung') WHERE NOT packed`,
	} {
		s, said := open(t, t.TempDir()), records(agent.Said{Text: "a"})
		must(t, errors.Join(s.Append(Summary{ID: "j"}, said), s.Pack("j"), s.Append(Summary{ID: "j"}, said), s.exec(damage)))
		_, err := s.Load("j")
		is(t, err, ErrDamaged)
	}
}

func TestALargeEventIsPackedAsItIsWritten(t *testing.T) {
	s := open(t, t.TempDir())
	all := records(agent.Said{Text: "a"}, agent.Said{Text: strings.Repeat("b", 2*largeRow)}, agent.Said{Text: "c"})
	for i := range all {
		must(t, s.Append(Summary{ID: "j"}, all[i:i+1]))
	}
	var stored int
	must(t, s.reads.QueryRow(`SELECT sum(length(data)) FROM events`).Scan(&stored))
	equal(t, "small", stored < packSize, true)
	must(t, s.Pack("j"))
	equal(t, "whole", reflect.DeepEqual(replayed(t, s, "j"), all), true)
}
