//go:build unix

package agent

import "testing"

func TestARuleOnEveryPathKeepsEveryDocumentUnread(t *testing.T) {
	if !(rulePlaces{"/h/job", "/h", "/h/.claude"}).unreadable([]string{"Read(//**)"}).Match("/h/other/pay.xlsx") {
		t.Error("a file outside the folder can be read")
	}
}

func TestTheirRulesOnPathsBindPrograms(t *testing.T) {
	hidden, locked := rulePlaces{"/h/job [1]", "/h", "/h/.claude"}.patterns([]string{
		"Read(./.env)", "Read(secrets/**)", "Read(~/tax/*.pdf)", "Read(//opt/keys)", "Read(/pay.csv)", "Read(../next/)", "Edit(signed {old}/**)", "Bash(rm:*)", "Read",
	})
	for path, want := range map[string][2]bool{
		"/h/job [1]/.env": {true}, "/h/job [1]/a/secrets/b": {true}, "/h/tax/2026.pdf": {true}, "/opt/keys/id": {true},
		"/h/job [1]/pay.csv": {true}, "/h/.claude/pay.csv": {true}, "/h/next/a": {true}, "/h/job [1]/signed {old}/a": {false, true},
		"/h/job [1]/report.txt": {}, "/h/job 1/.env": {}, "/h/tax/2026.txt": {}, "/h/job [1]/a/pay.csv": {},
	} {
		if got := [2]bool{hidden.Match(path), locked.Match(path)}; got != want {
			t.Errorf("%s: hidden and locked are %v, want %v", path, got, want)
		}
	}
}
