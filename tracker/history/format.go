package history

import "database/sql"

// application marks the file as Tickmark's. It spells "Tick".
const application = 0x5469636b

// schema is format 1, from which a new file is migrated like any other.
const schema = `
CREATE TABLE IF NOT EXISTS jobs (
	number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, title TEXT NOT NULL, folder TEXT NOT NULL,
	updated INTEGER NOT NULL, outcome TEXT NOT NULL, done INTEGER NOT NULL, total INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS events (
	job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, first INTEGER NOT NULL, count INTEGER NOT NULL,
	packed INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (job, first));
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5(
	words, content='', contentless_delete=1, prefix='1 2', tokenize='unicode61 remove_diacritics 2');
CREATE TABLE IF NOT EXISTS drafts (job TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS trust (folder TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, trusted INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS rules (
	folder TEXT NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL, scripts TEXT NOT NULL, digest TEXT NOT NULL,
	PRIMARY KEY (folder, kind, value));
PRAGMA application_id = 0x5469636b;`

// migration takes a history from one format to the next.
type migration func(*sql.Tx) error

// migrations lead from format 1 to the present one, in order. One that has been released never changes.
var migrations = []migration{
	func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			ALTER TABLE jobs ADD COLUMN partly_undone INTEGER NOT NULL DEFAULT 0;
			ALTER TABLE jobs ADD COLUMN wants TEXT NOT NULL DEFAULT '';
			ALTER TABLE jobs ADD COLUMN resets INTEGER NOT NULL DEFAULT 0;
			ALTER TABLE jobs ADD COLUMN carries_on INTEGER NOT NULL DEFAULT 0;
			CREATE TABLE saved (id TEXT PRIMARY KEY, value TEXT NOT NULL);
			CREATE TABLE instructions (folder TEXT PRIMARY KEY, text TEXT NOT NULL)`)
		return err
	},
}
