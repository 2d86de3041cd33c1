package tracker_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

var keepStreams = flag.String("streams", "", "a folder in which the benchmark leaves its streams")

// stream makes up a recording. Each step streams a reply in pieces, and then runs a command that
// prints some lines, which Claude Code reports twice.
func stream(size, pieces, lines int) []byte {
	const ids = `"session_id":"e7498ff3-3aed-44e2-8e31-06e15c4059ca","parent_tool_use_id":null,"uuid":"be4f2253-255c-46ee-892b-b4a8356f5bfb"`
	const stamp = `"timestamp":"2027-01-02T09:07:08.126Z"`
	const piece = "I'll read the next file "
	var out bytes.Buffer
	say := func(block string) {
		fmt.Fprintf(&out, `{"type":"assistant","message":{"id":"msg_1","type":"message","role":"assistant","model":"m","content":[%s],`+
			`"stop_reason":null,"usage":{"input_tokens":1200,"output_tokens":1}},%s,%s}`+"\n", block, ids, stamp)
	}
	output, _ := json.Marshal(strings.Repeat("    42\tconst label = rows.map(row => \"Café \" + row.name);\n", lines))
	fmt.Fprintf(&out, `{"type":"system","subtype":"init","cwd":"/f",%s}`+"\n", ids)
	for step := 0; out.Len() < size; step++ {
		for range pieces {
			fmt.Fprintf(&out, `{"type":"stream_event","event":{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":%q}},%s}`+"\n", piece, ids)
		}
		say(`{"type":"text","text":"` + strings.Repeat(piece, pieces) + `"}`)
		say(fmt.Sprintf(`{"type":"tool_use","id":"toolu_%d","name":"Bash","input":{"command":"cat -n src/%[1]d.js | head -900","description":"Read it"}}`, step))
		fmt.Fprintf(&out, `{"type":"user","message":{"role":"user","content":[{"tool_use_id":"toolu_%d","type":"tool_result","content":%s,"is_error":false}]},`+
			`%s,%s,"tool_use_result":{"stdout":%[2]s,"stderr":"","interrupted":false}}`+"\n", step, output, ids, stamp)
	}
	fmt.Fprintf(&out, `{"type":"result","subtype":"success",%s}`+"\n", ids)
	return out.Bytes()
}

func readBrief(tb testing.TB, r io.Reader) *tracker.Job {
	s := newStory(tracker.NewForRecording(true))
	err := agent.ReadRecording(r, func(at time.Time, e agent.Event) { s.Apply(tracker.Record{At: at, Event: e}) })
	job := s.tell(settled)
	if err != nil || job.Outcome != tracker.Done {
		tb.Fatal(job.Outcome, err)
	}
	return job
}

func TestABriefJobKeepsNoStreamedText(t *testing.T) {
	held := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // Pools are emptied in two steps.
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := held()
	job := readBrief(t, bytes.NewReader(stream(20<<20, 100, 100)))
	if grown := held() - before; grown > 256<<10 || job.Receipt(tracker.NoTask).Calls < 100 {
		t.Errorf("%d calls hold %d bytes", job.Receipt(tracker.NoTask).Calls, grown)
	}
}

func BenchmarkReading70MB(b *testing.B) {
	for name, shape := range map[string][2]int{"typing": {200, 5}, "results": {5, 400}} {
		b.Run(name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), name+".jsonl")
			if *keepStreams != "" {
				path = filepath.Join(*keepStreams, name+".jsonl")
			}
			if err := os.WriteFile(path, stream(70e6, shape[0], shape[1]), 0o600); err != nil {
				b.Fatal(err)
			}
			runtime.GC()
			for b.Loop() {
				file, err := os.Open(path)
				if err != nil {
					b.Fatal(err)
				}
				readBrief(b, file)
				_ = file.Close()
			}
		})
	}
}
