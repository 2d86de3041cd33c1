//go:build linux

package stage

import (
	"database/sql"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // It registers the driver.
)

// UseReleasedData starts a data folder that is in the released format, with its one job there so many times.
func (s *Stage) UseReleasedData(jobs int) {
	s.Helper()
	s.UseData(s.TempDir())
	s.Must(os.CopyFS(s.Data, os.DirFS("../../app/supervisor/testdata/format-1")))
	db, err := sql.Open("sqlite", filepath.Join(s.Data, "history.db"))
	s.Must(err)
	defer db.Close()
	_, err = db.Exec(`WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < ?)
		INSERT INTO jobs SELECT number + n, id || n, title, folder, updated - n, outcome, done, total FROM jobs, copies;
		INSERT OR IGNORE INTO events SELECT number, first, count, packed, data FROM jobs, events`, jobs)
	s.Must(err)
}
