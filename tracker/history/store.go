// Package history keeps jobs, their events and the person's choices in one SQLite file.
//
// What a call has returned from survives the program being killed. After a power cut the file is
// whole, but may lack its last moments. The format is described in docs/history-format.md.
package history

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"tickmark/tracker/paths"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// What can be wrong with the history. The file is left as it is in each case.
var (
	ErrNewer   = errors.New("the history was saved by a newer version of Tickmark")
	ErrDamaged = errors.New("the history file is damaged")
	ErrFull    = errors.New("the disk is full")
	ErrNoJob   = errors.New("there is no such job")
)

// FileName is the name of the database in the data folder.
const FileName = "history.db"

// Store is an open history. It is safe for any number of goroutines and processes.
type Store struct {
	dir string
	// Writes queue for one connection, which is quicker than SQLite's own waiting.
	reads, writes *sql.DB
}

// Open opens the history in a folder, making both if need be. One of an earlier format is migrated.
func Open(dir string) (*Store, error) { return openWith(dir, migrations) }

func openWith(dir string, steps []migration) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(filepath.Join(dir, locksDir), 0o700)
	}
	if err != nil {
		return nil, explain(err)
	}
	// SQLite gives its side files the permissions of the database, so that is made private first.
	// An existing one is not opened here, as closing it would drop this process's locks on it.
	path := filepath.Join(dir, FileName)
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	}
	s := &Store{dir: dir, reads: connect(path, "mode=ro")}
	s.writes = connect(path, "_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(normal)"+
		"&_pragma=foreign_keys(on)&_pragma=secure_delete(on)")
	s.writes.SetMaxOpenConns(1)
	if err := s.prepare(steps); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

func connect(path, options string) *sql.DB {
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(10000)&" + options,
	}
	db, _ := sql.Open("sqlite", address.String()) // It only fails for an unknown driver.
	return db
}

// Flush makes what has been stored in the history in a folder outlast a power cut. Storing alone does not wait
// for the disk. SQLite takes no lock on its log, so closing that here drops none.
func Flush(dir string) error { return paths.Flush(filepath.Join(dir, FileName+"-wal")) }

// Close closes the history.
func (s *Store) Close() error {
	return errors.Join(s.reads.Close(), s.writes.Close())
}

func (s *Store) write(change func(*sql.Tx) error) error {
	tx, err := s.writes.Begin()
	if err != nil {
		return explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	if err := change(tx); err != nil {
		return explain(err)
	}
	return explain(tx.Commit())
}

func (s *Store) exec(query string, args ...any) error {
	_, err := s.writes.Exec(query, args...)
	return explain(err)
}

// eachRow runs a query, and calls read for each row.
func eachRow(db *sql.DB, read func(*sql.Rows) error, query string, args ...any) error {
	rows, err := db.Query(query, args...)
	if err != nil {
		return explain(err)
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := read(rows); err != nil {
			return explain(err)
		}
	}
	return explain(rows.Err())
}

// collect returns a query's rows, each scanned into the fields that into names.
func collect[T any](db *sql.DB, into func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	err := eachRow(db, func(rows *sql.Rows) error {
		all = append(all, *new(T))
		return rows.Scan(into(&all[len(all)-1])...)
	}, query, args...)
	return all, err
}

func whole[T any](value *T) []any { return []any{value} }

func codeOf(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}

// explain names the causes that the person can do something about.
func explain(err error) error {
	if errors.Is(err, ErrFull) || errors.Is(err, ErrDamaged) {
		return err
	}
	switch code := codeOf(err); {
	case code == codes.SQLITE_FULL || code == codes.SQLITE_IOERR_SHMSIZE || paths.DiskFull(err):
		return fmt.Errorf("%w: %w", ErrFull, err)
	case code&0xff == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB:
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case errors.Is(err, sql.ErrNoRows):
		return ErrNoJob
	}
	return err
}
