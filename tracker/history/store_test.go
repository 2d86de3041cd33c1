package history

import (
	"bytes"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"tickmark/agent"
	"tickmark/tracker"
)

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func replayed(t testing.TB, s *Store, id string) (all []tracker.Record) {
	t.Helper()
	must(t, s.Replay(id, func(record tracker.Record) { all = append(all, record) }))
	return all
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestAnyFolderHoldsAPrivateHistory(t *testing.T) {
	t.Chdir(t.TempDir())
	names := []string{"Café 2026 (コピー)", "100%25 #1 & a=b's"}
	if runtime.GOOS != "windows" {
		names = append(names, `what?mode=memory: "x" \ `)
	}
	for _, dir := range names {
		s := open(t, dir)
		must(t, s.Append(Summary{ID: "j"}, everyKind(t)))
		_, err := os.Stat(filepath.Join(dir, FileName+"-wal"))
		must(t, err)
		equal(t, dir, replayed(t, open(t, dir), "j"), everyKind(t))
		unlock, err := s.Lock("j")
		must(t, err)
		unlock()
		must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
			info, err := entry.Info()
			if err == nil && info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
				t.Errorf("%s is %v", path, info.Mode())
			}
			return err
		}))
	}
}

func TestARefusedFileStaysUntouched(t *testing.T) {
	run := func(query string) func(string, []byte) error {
		return func(path string, _ []byte) error {
			db, _ := sql.Open("sqlite", path)
			_, err := db.Exec(query)
			return errors.Join(err, db.Close())
		}
	}
	write := func(change func([]byte) []byte) func(string, []byte) error {
		return func(path string, whole []byte) error { return os.WriteFile(path, change(whole), 0o600) }
	}
	for name, c := range map[string]struct {
		spoil func(path string, whole []byte) error
		want  error
	}{
		"newer":             {run(`PRAGMA user_version = 999`), ErrNewer},
		"another program's": {run(`PRAGMA application_id = 0`), ErrDamaged},
		"another program's, in its second version": {run(`PRAGMA application_id = 0; PRAGMA user_version = 2`), ErrDamaged},
		"no version":   {run(`PRAGMA user_version = 0`), ErrDamaged},
		"text":         {write(func([]byte) []byte { return []byte("Dear diary") }), ErrDamaged},
		"cut short":    {write(func(whole []byte) []byte { return whole[:len(whole)/2] }), ErrDamaged},
		"scribbled on": {write(func(whole []byte) []byte { clear(whole[100:4096]); return whole }), ErrDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s, path := open(t, dir), filepath.Join(dir, FileName)
			must(t, errors.Join(s.Append(Summary{ID: "j"}, everyKind(t)), s.Close()))
			whole, _ := os.ReadFile(path)
			must(t, c.spoil(path, whole))
			before, _ := os.ReadFile(path)
			_, err := Open(dir)
			is(t, err, c.want)
			after, _ := os.ReadFile(path)
			equal(t, "untouched", bytes.Equal(before, after), true)
		})
	}
}

func TestFirstLaunchesAtOnceShareOneHistory(t *testing.T) {
	for range 5 {
		dir := t.TempDir()
		var launches errgroup.Group
		for id := range strings.FieldsSeq("a b c d") {
			launches.Go(func() error {
				s, err := Open(dir)
				if err != nil {
					return err
				}
				return errors.Join(s.Append(Summary{ID: id}, nil), s.Close())
			})
		}
		must(t, launches.Wait())
		jobs, err := open(t, dir).Jobs()
		equal(t, "jobs", []any{len(jobs), err}, []any{4, nil})
	}
}

func TestAFirstLaunchThatWasCutOffIsMadeGood(t *testing.T) {
	// A copy taken in mid-transaction is what a kill leaves: a file with a journal to roll back.
	source, dir := filepath.Join(t.TempDir(), FileName), t.TempDir()
	db, _ := sql.Open("sqlite", source)
	defer db.Close()
	_, err := db.Exec(`PRAGMA cache_size = 1; BEGIN; CREATE TABLE t (a); INSERT INTO t VALUES (zeroblob(200000))`)
	must(t, err)
	for _, suffix := range []string{"", "-journal"} {
		content, err := os.ReadFile(source + suffix)
		must(t, errors.Join(err, os.WriteFile(filepath.Join(dir, FileName+suffix), content, 0o600)))
	}
	must(t, open(t, dir).Append(Summary{ID: "j"}, nil))
}

func TestAFullDiskLosesNothingThatWasStored(t *testing.T) {
	s := open(t, t.TempDir())
	first, big := records(agent.Said{Text: "a"}), records(agent.Said{Text: strings.Repeat("b", largeRow/2)})
	must(t, s.Append(Summary{ID: "j", Title: "Before"}, first))
	must(t, s.exec(`PRAGMA max_page_count = 1`))
	is(t, s.Append(Summary{ID: "j", Title: "After"}, big), ErrFull)
	is(t, s.Choices().SetDraft("j", strings.Repeat("c", 1<<20)), ErrFull)
	job, _ := s.Job("j")
	equal(t, "job", []any{job.Title, replayed(t, s, "j")}, []any{"Before", first})
	must(t, s.exec(`PRAGMA max_page_count = 100000`))
	must(t, s.Append(job, big))
	equal(t, "records", len(replayed(t, s, "j")), 2)
}

func TestJobsAreListedAndDeleted(t *testing.T) {
	s := open(t, t.TempDir())
	_, err := s.Job("last")
	is(t, err, ErrNoJob)
	a := Summary{ID: "a", Title: "Bake", Folder: "/f", Updated: 9, Outcome: tracker.Running, Done: 1, Total: 2}
	b := Summary{ID: "b", Updated: 5, Outcome: tracker.Done}
	must(t, errors.Join(s.Append(a, nil), s.Append(b, everyKind(t)), s.Choices().SetDraft("b", "Draft"), s.Index("b", "Bread", &tracker.Job{})))
	jobs, _ := s.Jobs()
	unsettled, _ := s.Unsettled()
	last, _ := s.Job("last")
	equal(t, "lists", []any{jobs, unsettled, last}, []any{[]Summary{a, b}, []Summary{a}, b})

	must(t, errors.Join(s.Delete("b"), s.Delete("../"+FileName)))
	_, err = s.Load("b")
	is(t, err, ErrNoJob)
	must(t, s.Append(b, nil)) // It takes the same number, and must inherit nothing.
	draft, _ := s.Choices().Draft("b")
	found, _ := s.Search("bread")
	equal(t, "remains", len(draft)+len(found)+len(replayed(t, s, "b")), 0)
	_, err = os.Stat(filepath.Join(s.dir, FileName))
	must(t, err)
}

func TestChoicesAreKept(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	rule := FolderRule{"/f", tracker.Rule{Kind: tracker.RuleCommand, Value: "make 'x'", Scripts: []string{"Makefile"}, Digest: "d"}}
	trust, limits := Trust{"/f", "print", true}, tracker.Limits{USD: 1.5}
	must(t, errors.Join(s.Choices().AddRule(rule), s.Choices().SetTrust(trust), s.Choices().SetSetting("limits", limits), s.Choices().SetDraft("", "a\x00é"), s.Close()))

	s = open(t, dir)
	var stored, unset tracker.Limits
	must(t, errors.Join(s.Choices().Setting("limits", &stored), s.Choices().Setting("other", &unset)))
	rules, _ := s.Choices().Rules()
	trusts, _ := s.Choices().Trusts()
	draft, _ := s.Choices().Draft("")
	equal(t, "choices", []any{rules, trusts, stored, draft}, []any{[]FolderRule{rule}, []Trust{trust}, limits, "a\x00é"})
	must(t, errors.Join(s.Choices().RemoveRule(rule), s.Choices().ForgetTrust("/f")))
	rules, _ = s.Choices().Rules()
	trusts, _ = s.Choices().Trusts()
	equal(t, "left", len(rules)+len(trusts), 0)
}
