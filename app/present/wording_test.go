package present

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/tracker"
)

func TestASilenceIsMentionedOnlyWhileNobodyWaitsForThePerson(t *testing.T) {
	state, began := tracker.New(), time.Unix(1e9, 0)
	for minute, c := range []struct {
		event agent.Event
		want  string
	}{
		{tracker.Sent{ID: "m", Text: "Bake"}, "quiet for 3 min"},
		{agent.Typing{}, "quiet for 2 min"},
		{tracker.Asked{ID: "a"}, ""},
		{tracker.Answered{ID: "a"}, ""},
	} {
		state.Apply(tracker.Record{At: began.Add(time.Duration(minute) * time.Minute), Event: c.event})
		got := doing(&job.View{Job: state.View()}, began.Add(3*time.Minute))
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("after %T the window says %q", c.event, got)
		}
	}
}

func TestARefusalNamesWhatIsAtFault(t *testing.T) {
	for damaged, want := range map[string]string{"history.db": "history.db", "checkpoints/format": "checkpoints"} {
		data := t.TempDir()
		file := filepath.Join(data, damaged)
		_ = os.MkdirAll(filepath.Dir(file), 0o700)
		if err := os.WriteFile(file, []byte("something else altogether"), 0o600); err != nil {
			t.Fatal(err)
		}
		_, cause := backend.Open(backend.Config{Data: data})
		if title, _, path := refusal(cause, data); path != filepath.Join(data, want) || !strings.Contains(title, "damaged") {
			t.Errorf("%s: %q, %s", damaged, title, path)
		}
	}
	if _, _, path := refusal(fs.ErrPermission, "data"); path != "data" {
		t.Errorf("a folder that cannot be written is blamed on %s", path)
	}
}
