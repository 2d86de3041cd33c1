package history

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func records(events ...agent.Event) (all []tracker.Record) {
	for i, event := range events {
		all = append(all, tracker.Record{At: time.UnixMilli(1_800_000_000_000 + int64(i)), Event: event})
	}
	return all
}

// fill sets every stored field. Texts get their field's name, so that no two can be confused.
func fill(value reflect.Value, name string) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(name)
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem(), name)
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0), name)
	case reflect.Struct:
		if at, ok := value.Addr().Interface().(*time.Time); ok {
			*at = time.Unix(1_800_000_000, 0).UTC()
		}
		for field, inner := range value.Fields() {
			if field.IsExported() && field.Tag.Get("json") != "-" {
				fill(inner, field.Name)
			}
		}
	default:
		value.Set(reflect.ValueOf(len(name)).Convert(value.Type()))
	}
}

// everyKind returns one event of each kind, with all of its fields set.
func everyKind(t testing.TB) []tracker.Record {
	var events []agent.Event
	for _, kind := range slices.Sorted(maps.Keys(decoders())) {
		empty, err := decoders()[kind]([]byte("{}"))
		must(t, err)
		event := reflect.New(reflect.TypeOf(empty)).Elem()
		fill(event, "")
		events = append(events, event.Interface().(agent.Event))
	}
	return records(events...)
}

func frozen(t *testing.T, name string) []byte {
	lines, err := os.ReadFile("testdata/" + name)
	must(t, err)
	return bytes.ReplaceAll(lines, []byte("\r"), nil) // A checkout on Windows may add them.
}

func TestEveryKindIsStoredAsFormat2Says(t *testing.T) {
	lines, err := Encode(everyKind(t))
	must(t, err)
	equal(t, "lines", string(lines), string(frozen(t, "format-2.events")))
	decoded, err := Decode(lines)
	equal(t, "records", []any{decoded, err}, []any{everyKind(t), nil})
}

func TestNothingOfFormat1IsLostInReading(t *testing.T) {
	decoded, err := Decode(frozen(t, "format-1.events"))
	must(t, err)
	lines, err := Encode(decoded)
	equal(t, "lines", []any{string(lines), err}, []any{string(frozen(t, "format-1.events")), nil})
}

func TestAwkwardValuesSurvive(t *testing.T) {
	given := append(records(
		agent.Said{Text: "a\nb\r\x00 \"<\u2028> 🥐"}, agent.TaskUpdated{ID: "1", Owner: new("")},
		tracker.Changed{Owner: tracker.NoTask, Files: []tracker.FileChange{{Before: &tracker.Version{}}}},
	), tracker.Record{At: time.Time{}.Local(), Event: tracker.Settled{}})
	lines, err := Encode(given)
	must(t, err)
	decoded, err := Decode(lines)
	equal(t, "records", []any{decoded, err}, []any{given, nil})

	lines, err = Encode(records(agent.Said{Text: "caf\xe9"}))
	equal(t, "bad UTF-8", []any{strings.Contains(string(lines), "caf\ufffd"), err}, []any{true, nil})
	_, err = Encode(records(agent.Typing{}))
	equal(t, "an event that cannot be read back is refused", err != nil, true)
}

func FuzzDecode(f *testing.F) {
	lines, err := Encode(everyKind(f))
	must(f, err)
	f.Add(lines)
	for line := range bytes.Lines(lines) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, lines []byte) {
		decoded, err := Decode(lines)
		if err != nil {
			equal(t, err.Error(), errors.Is(err, ErrDamaged), true)
			return
		}
		job := tracker.New()
		for _, record := range decoded {
			job.Apply(record)
			job.View().All.Net()
		}
		once, err := Encode(decoded)
		must(t, err)
		again, err := Decode(once)
		must(t, err)
		twice, _ := Encode(again)
		equal(t, "lines", string(twice), string(once))
	})
}

// Events name tasks by key, so a tracker that counted them differently would misread old jobs.
func TestFormat1GivesTasksTheirKeys(t *testing.T) {
	decoded, err := Decode([]byte(`1 taskCreated {"task":{"id":"2","subject":"A"},"batch":"b","order":2}
2 taskCreated {"task":{"id":"1","subject":"B"},"batch":"b","order":1}
3 taskUpdated {"id":"3","subject":"C"}
4 tasksRead {"tasks":[{"id":"4","subject":"D"}]}
5 taskCreated {"task":{"id":"3","subject":"C"}}
6 taskCreated {"task":{"id":"1","subject":"E"}}
7 todosWritten {"tasks":[{"subject":"F"},{"subject":"E"},{"subject":"G"}]}
`))
	must(t, err)
	replay, subjects := tracker.New(), ""
	for _, record := range decoded {
		replay.Apply(record)
	}
	for key := range tracker.Key(len(replay.Peek().Rows)) {
		subjects += replay.Peek().Task(key + 1).Subject
	}
	equal(t, "subjects by key", subjects, "ABCDEFG")
}
