package history

import (
	"bufio"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"tickmark/tracker"
)

// later returns the migrations of a later version, which has some more.
func later(more ...migration) []migration { return slices.Concat(migrations, more) }

func statement(text string) migration {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(text)
		return err
	}
}

// The second only works after the first.
var (
	addColumn  = statement(`ALTER TABLE jobs ADD COLUMN note TEXT NOT NULL DEFAULT 'none'`)
	fillColumn = statement(`UPDATE jobs SET title = title || ' with ' || note`)
)

// oneJob returns a data folder of the present format.
func oneJob(t *testing.T) string {
	dir := t.TempDir()
	s := open(t, dir)
	must(t, s.Append(Summary{ID: "a", Title: "Bake"}, records(tracker.Sent{Text: "Bake"})))
	must(t, s.Close())
	return dir
}

func holdsTheJob(t *testing.T, s *Store, title string) {
	t.Helper()
	job, err := s.Job("a")
	must(t, err)
	equal(t, "the job", []any{job.Title, len(replayed(t, s, "a"))}, []any{title, 1})
	must(t, s.Close())
}

func upgrade(t *testing.T, dir string) {
	t.Helper()
	for range 2 {
		s, err := openWith(dir, later(addColumn, fillColumn))
		must(t, err)
		holdsTheJob(t, s, "Bake with none")
	}
	_, err := os.Stat(filepath.Join(dir, backupName))
	is(t, err, fs.ErrNotExist)
}

// backupHoldsTheJob opens the copy of a migration that did not end as a history of its own.
func backupHoldsTheJob(t *testing.T, dir string) {
	t.Helper()
	other := t.TempDir()
	must(t, os.Link(filepath.Join(dir, backupName), filepath.Join(other, FileName)))
	holdsTheJob(t, open(t, other), "Bake")
}

func TestMigrationsRunInOrderAndOnce(t *testing.T) {
	dir := oneJob(t)
	upgrade(t, dir)
	_, err := Open(dir)
	is(t, err, ErrNewer)
}

func TestAMigrationThatFailsChangesNothing(t *testing.T) {
	dir, failure := oneJob(t), errors.New("no luck")
	_, err := openWith(dir, later(addColumn, fillColumn, func(*sql.Tx) error { return failure }))
	is(t, err, failure)
	backupHoldsTheJob(t, dir)
	holdsTheJob(t, open(t, dir), "Bake")
}

const migratorVariable = "TICKMARK_TEST_MIGRATOR"

// migrateUntilKilled writes more than SQLite holds in memory, so that half a migration is on the disk.
func migrateUntilKilled(dir string) error {
	bulk := statement(`CREATE TABLE bulk AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 80) SELECT zeroblob(100000) FROM n`)
	_, err := openWith(dir, later(addColumn, fillColumn, bulk, func(*sql.Tx) error {
		fmt.Println("halfway")
		_, err := io.Copy(io.Discard, os.Stdin)
		return errors.Join(err, errors.New("nobody killed it"))
	}))
	return err
}

func TestAKillInMidMigrationLosesNothing(t *testing.T) {
	if dir := os.Getenv(migratorVariable); dir != "" {
		must(t, migrateUntilKilled(dir))
	}
	dir := oneJob(t)
	migrator := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	migrator.Env = append(os.Environ(), migratorVariable+"="+dir)
	_, err := migrator.StdinPipe()
	must(t, err)
	out, err := migrator.StdoutPipe()
	must(t, errors.Join(err, migrator.Start()))
	line, err := bufio.NewReader(out).ReadString('\n')
	must(t, errors.Join(err, migrator.Process.Kill()))
	_ = migrator.Wait()
	equal(t, "how far it came", line, "halfway\n")
	backupHoldsTheJob(t, dir)
	upgrade(t, dir)
}
