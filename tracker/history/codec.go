package history

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

// File names need not be UTF-8. An event only shows them, so a replaced byte loses nothing.
var jsonOptions = json.JoinOptions(json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true))

type decodeFunc func([]byte) (agent.Event, error)

var decoders = sync.OnceValue(func() map[string]decodeFunc {
	all := map[string]decodeFunc{}
	for _, add := range []func(map[string]decodeFunc){
		kind[agent.Ready], kind[agent.OwnRules], kind[agent.Fencing], kind[agent.Init], kind[agent.Heard], kind[agent.Said],
		kind[agent.Call], kind[agent.Began], kind[agent.CallResult], kind[agent.Withdrawn],
		kind[agent.TaskCreated], kind[agent.TaskUpdated], kind[agent.TasksRead], kind[agent.TodosWritten],
		kind[agent.WorkStarted], kind[agent.WorkEnded], kind[agent.Retry], kind[agent.Usage], kind[agent.Cost],
		kind[agent.InputDeclined], kind[agent.Ended], kind[agent.Exited],
		kind[tracker.Placed], kind[tracker.Options], kind[tracker.Sent], kind[tracker.Asked], kind[tracker.Answered],
		kind[tracker.Held], kind[tracker.PauseSet], kind[tracker.Changed], kind[tracker.Protection], kind[tracker.Freed], kind[tracker.Checked],
		kind[tracker.Examined], kind[tracker.Reached], kind[tracker.GoingBack], kind[tracker.WentBack], kind[tracker.Reminded], kind[tracker.Halted], kind[tracker.Settled],
		kind[tracker.Repeated], kind[tracker.CarryOnSet], kind[tracker.Dismissed],
	} {
		add(all)
	}
	return all
})

func kind[E agent.Event](all map[string]decodeFunc) {
	all[(*new(E)).Kind()] = func(text []byte) (agent.Event, error) {
		var event E
		err := json.Unmarshal(text, &event)
		return event, err
	}
}

// Encode returns records as lines, each with a time in milliseconds, a kind and a JSON object.
func Encode(records []tracker.Record) ([]byte, error) {
	var lines bytes.Buffer
	err := encodeTo(&lines, records)
	return lines.Bytes(), err
}

func encodeTo(w io.Writer, records []tracker.Record) error {
	for _, record := range records {
		kind := record.Event.Kind()
		if decoders()[kind] == nil {
			return fmt.Errorf("an event of kind %q could not be read back", kind)
		}
		_, began := fmt.Fprintf(w, "%d %s ", record.At.UnixMilli(), kind)
		err := json.MarshalWrite(w, record.Event, jsonOptions)
		if _, ended := io.WriteString(w, "\n"); cmp.Or(began, err, ended) != nil {
			return cmp.Or(began, err, ended)
		}
	}
	return nil
}

// Decode is the reverse of Encode.
func Decode(lines []byte) ([]tracker.Record, error) { return decodeLines(lines, true) }

func decodeLines(lines []byte, outputs bool) ([]tracker.Record, error) {
	space := []byte(" ")
	records := make([]tracker.Record, 0, bytes.Count(lines, []byte("\n")))
	for line := range bytes.Lines(lines) {
		stamp, rest, _ := bytes.Cut(line, space)
		kind, text, _ := bytes.Cut(rest, space)
		at, err := strconv.ParseInt(string(stamp), 10, 64)
		decode := decoders()[string(kind)]
		if err != nil || decode == nil {
			return nil, fmt.Errorf("%w: an event has no time, or is of no known kind", ErrDamaged)
		}
		if !outputs && string(kind) == (agent.CallResult{}).Kind() {
			// The output comes last, and no string before it can hold an unescaped quote.
			if rest, _, found := bytes.Cut(text, []byte(`,"output":`)); found {
				text = append(slices.Clip(rest), '}')
			}
		}
		event, err := decode(text)
		if err != nil {
			return nil, fmt.Errorf("%w: an event of kind %s cannot be read", ErrDamaged, kind)
		}
		records = append(records, tracker.Record{At: time.UnixMilli(at), Event: event})
	}
	return records, nil
}
