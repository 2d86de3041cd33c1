package history

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	codes "modernc.org/sqlite/lib"
)

// backupName is the copy of the history that is kept while it is being migrated.
const backupName = FileName + ".before-upgrade"

// prepare brings the file to the format that some migrations lead to.
func (s *Store) prepare(steps []migration) error {
	latest, backup := 1+len(steps), filepath.Join(s.dir, backupName)
	version, err := s.version(latest)
	if err != nil {
		return err
	}
	if version < latest {
		// SQLite does not wait its turn to switch a file to WAL, so two launches must.
		lock := flock.New(filepath.Join(s.dir, locksDir, creationLock))
		if err := lock.Lock(); err != nil {
			return explain(err)
		}
		defer func() { _ = lock.Close() }()
		if version, err = s.version(latest); err == nil && version < latest {
			if err = s.migrate(version, steps, backup); err == nil && version == 1 {
				_ = s.exec(`VACUUM`) // Format 1 did not wipe its free pages. They do no other harm.
			}
		}
		if err != nil {
			return err
		}
	}
	// A copy that stayed would keep the words of jobs that are deleted later.
	_ = os.Remove(backup)
	return nil
}

// version returns the file's format, which is 0 for an empty one. It looks through the read-only
// connection first, so that a file which is refused stays untouched.
func (s *Store) version(latest int) (int, error) {
	var version, owner, tables int
	const query = `SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`
	err := s.reads.QueryRow(query).Scan(&version, &owner, &tables)
	if codeOf(err) == codes.SQLITE_READONLY_ROLLBACK {
		// The first launch was cut off while it made the file, which only a writer can tidy up.
		err = s.writes.QueryRow(query).Scan(&version, &owner, &tables)
	}
	switch {
	case err != nil:
		return 0, explain(err)
	case owner == application && version > latest:
		return 0, ErrNewer
	case owner == application && version > 0, tables == 0 && version == 0:
		return version, nil
	}
	return 0, ErrDamaged
}

// migrate runs all that is due in one transaction, so that the file is never between two formats.
func (s *Store) migrate(from int, steps []migration, backup string) error {
	if from > 0 {
		if err := s.copyTo(backup); err != nil {
			return fmt.Errorf("copying the history before its upgrade: %w", explain(err))
		}
	}
	return s.write(func(tx *sql.Tx) error {
		if from == 0 {
			if _, err := tx.Exec(schema); err != nil {
				return err
			}
		}
		for format := max(from, 1); format <= len(steps); format++ {
			if err := steps[format-1](tx); err != nil {
				return fmt.Errorf("upgrading the history from format %d: %w", format, err)
			}
		}
		_, err := tx.Exec(fmt.Sprintf(`PRAGMA user_version = %d`, 1+len(steps)))
		return err
	})
}

// copyTo writes the history as one private file, which is whole or not there.
func (s *Store) copyTo(path string) error {
	partial := path + ".tmp"
	if err := os.Remove(partial); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.OpenFile(partial, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = s.writes.Exec(`VACUUM INTO ?`, partial)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return os.Rename(partial, path)
}
