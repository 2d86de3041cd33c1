package desktop

import (
	"strings"
	"testing"
)

func TestTheSignInEntryNamesItsProgramAsTextAndLapsesWithIt(t *testing.T) {
	entry := startupEntry(`/opt/100% "my" $apps\tickmark`)
	for _, want := range []string{`TryExec=/opt/100% "my" $apps\\tickmark`, `Exec="/opt/100%% \\"my\\" \\$apps\\\\tickmark"`} {
		if !strings.Contains(entry, "\n"+want+"\n") {
			t.Errorf("it lacks %s:\n%s", want, entry)
		}
	}
}
