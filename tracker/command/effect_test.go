package command

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

var (
	unix    = Place{Dir: "/h/w", Home: "/h"}
	windows = Place{Dir: "C:/h/w", Home: "C:/h"}
)

// brief spells effects as "kind names paths @scripts", with paths in the working folder relative.
// The kind is followed by * for Glob, ! for Opaque, and ? for Unknown where that is not a given.
func brief(effects []Effect, at Place) string {
	var all []string
	for _, e := range effects {
		text := string(e.Kind)
		if e.Glob {
			text += "*"
		}
		if e.Opaque {
			text += "!"
		}
		if e.Unknown && e.Kind != Program && e.Kind != Install && e.Kind != DiscardHistory {
			text += "?"
		}
		parts := append([]string{text}, e.Names...)
		for _, p := range e.Paths {
			if p == at.Dir {
				p = "."
			}
			parts = append(parts, strings.TrimPrefix(p, at.Dir+"/"))
		}
		for _, p := range e.Scripts {
			parts = append(parts, "@"+strings.TrimPrefix(p, at.Dir+"/"))
		}
		all = append(all, strings.Join(parts, " "))
	}
	return strings.Join(all, "; ")
}

func effectsOf(src string, d Dialect, at Place) []Effect {
	effects, _ := Effects(src, d, at)
	return effects
}

type story struct{ src, want string }

func expect(t *testing.T, d Dialect, at Place, stories []story) {
	t.Helper()
	for _, s := range stories {
		if got := brief(effectsOf(s.src, d, at), at); got != s.want {
			t.Errorf("%.200s\n got: %.200s\nwant: %s", s.src, got, s.want)
		}
	}
}

func TestPastTheLimitsItIsAProgram(t *testing.T) {
	expect(t, Bash, unix, []story{
		{"echo " + strings.Repeat("a", 1<<20), "program!"},
		{"touch {1..999}{1..999}{1..999}", "program!"},
		{strings.Repeat("( ", 30_000) + "ls" + strings.Repeat(" )", 30_000), "program!"},
		{"x=ab; " + strings.Repeat("x=$x$x; ", 60) + "rm $x", "program!"},
		{strings.Repeat("for a in 1 2 3 4 5 6; do ", 20) + "ls" + strings.Repeat("; done", 20), "program!"},
		{strings.Repeat("nohup ", 5000) + "ls", "program!"},
		{"cat > page.html <<'EOF'\n" + strings.Repeat("<p>A line of a long page.</p>\n", 4000) + "EOF", "write page.html"},
	})
}

func TestFolderNamesStayLiteralInPatterns(t *testing.T) {
	at := Place{Dir: "/h/Café [2026] {a,b}", Home: "/h"}
	e := effectsOf("mv *.jpg 'new?'", Bash, at)[0]
	for i, name := range []string{"x.jpg", "new?"} {
		if !e.Glob || !doublestar.MatchUnvalidated(e.Paths[i], at.Dir+"/"+name) {
			t.Errorf("%q does not match %s", e.Paths[i], name)
		}
	}
	if doublestar.MatchUnvalidated(e.Paths[1], at.Dir+"/news") {
		t.Error("a quoted question mark is live")
	}
	if got := effectsOf("rm x", Bash, at)[0].Paths; !slices.Equal(got, []string{at.Dir + "/x"}) {
		t.Errorf("a plain path is %q", got)
	}
}

func TestWithoutAPlacePathsAreUnknown(t *testing.T) {
	got := effectsOf("rm a ~/b", Bash, Place{})
	if len(got) != 1 || !got[0].Unknown || len(got[0].Paths) != 0 {
		t.Errorf("got %+v", got)
	}
}

func FuzzEffects(f *testing.F) {
	for _, s := range slices.Concat(everyday, shellFlow, disguised, tools, gitBash, powerShell) {
		f.Add(s.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		for _, d := range []Dialect{Bash, PowerShell} {
			if IsCheck(src, d) && Checks(src, d) == nil {
				t.Error("it is a check, and holds none")
			}
			for _, at := range []Place{unix, windows} {
				for _, e := range effectsOf(src, d, at) {
					wellFormed(t, e)
				}
			}
		}
	})
}

func wellFormed(t *testing.T, e Effect) {
	t.Helper()
	if len(e.Paths)+len(e.Names) == 0 && !e.Unknown {
		t.Errorf("%+v says nothing", e)
	}
	for _, p := range slices.Concat(e.Paths, e.Scripts) {
		rooted := p
		if hasDrive(p) {
			rooted = p[2:]
		}
		if !path.IsAbs(rooted) || path.Clean(rooted) != rooted || !word(p).literal() || e.Glob && !doublestar.ValidatePattern(p) {
			t.Errorf("%+v has the bad path %q", e, p)
		}
	}
}
