//go:build unix

package seatbelt

import (
	"errors"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"tickmark/agent/fence/limits"
)

func TestAnExpressionMatchesAllThatItsPatternDoes(t *testing.T) {
	// Each piece of a pattern comes with something that it matches.
	pieces := [][2]string{
		{"tax", "TAX"}, {"a.b (1)+", "a.b (1)+"}, {`\[x\]`, "[x]"}, {"*.env", ".env"}, {"*", "any thing"}, {"?", "k"}, {"[a-c]", "B"},
		{"**/end", "end"}, {"**/end", "p/q/end"}, {"請求書", "請求書"},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var pattern, path string
		for range 1 + random.IntN(5) {
			piece := pieces[random.IntN(len(pieces))]
			pattern, path = pattern+"/"+piece[0], path+"/"+piece[1]
		}
		path += strings.Repeat("/below", random.IntN(2))
		if !(limits.Patterns{pattern}).Match(path) || !regexp.MustCompile(expression(pattern)).MatchString(path) {
			t.Fatalf("%s, as %s, misses %s", pattern, expression(pattern), path)
		}
	}
	if regexp.MustCompile(expression("/tax/*.env")).MatchString("/tax/a.environment") {
		t.Error("it matches a longer name")
	}
}

func TestWhatUndoCannotPutBackIsDeniedAfterTheFolderIsAllowed(t *testing.T) {
	folder := t.TempDir()
	if err := errors.Join(os.WriteFile(folder+"/a", nil, 0o600), os.Link(folder+"/a", folder+"/b")); err != nil {
		t.Fatal(err)
	}
	cover := limits.Cover{Unsaved: []string{folder + `/media/"film".mov`}}
	allow := `(allow file-write* (subpath "` + folder + `"))`
	_, later, _ := strings.Cut(Profile(limits.Limits{Folders: []string{folder}, Writes: true}, cover), allow)
	for _, rule := range []string{
		`(deny file-write* (subpath "` + folder + `/media/\"film\".mov"))`, `(deny file-write* (subpath "` + folder + `/b"))`,
		`(deny file-write-unlink (literal "` + folder + `/media"))`,
	} {
		if !strings.Contains(later, rule) {
			t.Errorf("%s does not follow:\n%s", rule, later)
		}
	}
	if strings.Contains(Profile(limits.Limits{Folders: []string{folder}}, cover), allow) {
		t.Error("a command that only reads may write")
	}
}
