package history

import (
	"encoding/json/v2"
	"strings"

	"tickmark/tracker"
)

// Choices is the part of the history that holds the person's settings, drafts, instructions, saved jobs, rules and trust.
type Choices struct{ store *Store }

// Choices returns a handle that cannot reach the jobs.
func (s *Store) Choices() Choices { return Choices{s} }

// Setting reads a stored value into target, which stays as it is if there is none.
func (c Choices) Setting(name string, target any) error {
	found, err := collect(c.store.reads, whole[[]byte], `SELECT value FROM settings WHERE name = ?`, name)
	if len(found) == 0 {
		return err
	}
	return json.Unmarshal(found[0], target)
}

// SetSetting stores a value.
func (c Choices) SetSetting(name string, value any) error {
	text, err := json.Marshal(value, jsonOptions)
	if err != nil {
		return err
	}
	return c.store.exec(`INSERT OR REPLACE INTO settings VALUES (?, ?)`, name, string(text))
}

// Draft returns what was typed and not sent, for a job or, with no id, for a new one.
func (c Choices) Draft(id string) (string, error) {
	found, err := collect(c.store.reads, whole[string], `SELECT text FROM drafts WHERE job = ?`, id)
	return strings.Join(found, ""), err
}

// SetDraft stores what Draft returns.
func (c Choices) SetDraft(id, text string) error {
	return c.store.exec(`INSERT OR REPLACE INTO drafts VALUES (?, ?)`, id, text)
}

// Instructions returns the standing instructions for a folder or, given none, for all.
func (c Choices) Instructions(folder string) (string, error) {
	found, err := collect(c.store.reads, whole[string], `SELECT text FROM instructions WHERE folder = ?`, folder)
	return strings.Join(found, ""), err
}

// Instructed lists the folders that have instructions of their own.
func (c Choices) Instructed() ([]string, error) {
	return collect(c.store.reads, whole[string], `SELECT folder FROM instructions WHERE folder != '' AND text != '' ORDER BY folder`)
}

// SetInstructions stores what Instructions returns.
func (c Choices) SetInstructions(folder, text string) error {
	return c.store.exec(`INSERT OR REPLACE INTO instructions VALUES (?, ?)`, folder, strings.TrimSpace(text))
}

// Trust is the person's answer about a folder's own settings, as they were at the time.
type Trust struct {
	Folder, Fingerprint string
	Trusted             bool
}

// Trusts lists the answers.
func (c Choices) Trusts() ([]Trust, error) {
	return collect(c.store.reads, func(t *Trust) []any { return []any{&t.Folder, &t.Fingerprint, &t.Trusted} },
		`SELECT folder, fingerprint, trusted FROM trust ORDER BY folder`)
}

// TrustIn returns the answer about a folder's settings, unless those have changed since.
func (c Choices) TrustIn(folder, fingerprint string) (trusted, answered bool, err error) {
	found, err := collect(c.store.reads, whole[bool], `SELECT trusted FROM trust WHERE folder = ? AND fingerprint = ?`, folder, fingerprint)
	return len(found) > 0 && found[0], len(found) > 0, err
}

// SetTrust stores an answer.
func (c Choices) SetTrust(t Trust) error {
	return c.store.exec(`INSERT OR REPLACE INTO trust VALUES (?, ?, ?)`, t.Folder, t.Fingerprint, t.Trusted)
}

// ForgetTrust removes an answer.
func (c Choices) ForgetTrust(folder string) error {
	return c.store.exec(`DELETE FROM trust WHERE folder = ?`, folder)
}

// FolderRule is a rule and the folder in which it holds.
type FolderRule struct {
	Folder string
	tracker.Rule
}

// Rules lists the "always" rules.
func (c Choices) Rules() ([]FolderRule, error) {
	type row struct {
		FolderRule
		scripts []byte
	}
	rows, err := collect(c.store.reads, func(r *row) []any { return []any{&r.Folder, &r.Kind, &r.Value, &r.scripts, &r.Digest} },
		`SELECT folder, kind, value, scripts, digest FROM rules ORDER BY folder, kind, value`)
	rules := make([]FolderRule, len(rows))
	for i, r := range rows {
		rules[i] = r.FolderRule
		_ = json.Unmarshal(r.scripts, &rules[i].Scripts) // The names are only shown; the digest decides.
	}
	return rules, err
}

// AddRule stores a rule.
func (c Choices) AddRule(r FolderRule) error {
	scripts, err := json.Marshal(r.Scripts, jsonOptions)
	if err != nil {
		return err
	}
	return c.store.exec(`INSERT OR REPLACE INTO rules VALUES (?, ?, ?, ?, ?)`, r.Folder, r.Kind, r.Value, string(scripts), r.Digest)
}

// RemoveRule removes a rule.
func (c Choices) RemoveRule(r FolderRule) error {
	return c.store.exec(`DELETE FROM rules WHERE folder = ? AND kind = ? AND value = ?`, r.Folder, r.Kind, r.Value)
}
