package agent_test

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/text/encoding/unicode"

	"tickmark/agent"
)

const initLine = `{"type":"system","subtype":"init","session_id":"s","cwd":"/f","tools":["TaskCreate"]}`

func assistant(content string) string {
	return `{"type":"assistant","session_id":"s","message":{"id":"m","content":` + content + "}}\n"
}

func exchange(tool, input, block, result string) string {
	return assistant(`[{"type":"tool_use","id":"c","name":"`+tool+`","input":`+input+`}]`) +
		`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"c",` + block + `}]},"tool_use_result":` + result + "}\n"
}

func read(text string) (events []agent.Event, err error) {
	err = agent.ReadRecording(strings.NewReader(text), func(_ time.Time, e agent.Event) { events = append(events, e) })
	return events, err
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := initLine + "\n" + assistant(`"Café 東京 🥐"`) + resultLine + "\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := []agent.Event{agent.Init{Conversation: "s", Folder: "/f"}, agent.Said{Text: "Café 東京 🥐"}, agent.Ended{Reason: agent.Finished}}
	for name, text := range map[string]string{
		"clean": clean, "CRLF": crlf, "BOM": "\ufeff" + clean, "UTF-16LE": little, "UTF-16BE": big,
		"no last newline": strings.TrimSpace(clean),
		"stray lines":     "$ claude -p\n" + strings.ReplaceAll(clean, "\n", "\n\n \t\n[1]\n{oops\n\xff\x00\n"),
		"a torn line":     clean + strings.TrimSuffix(assistant(`"Torn"`), "}\n"),
		"deep nesting":    clean + `{"a":` + strings.Repeat("[", 15<<20),
	} {
		events, err := read(text)
		equal(t, name, []any{events, err}, []any{want, nil})
	}
}

func TestAFileThatIsNeitherSaysSo(t *testing.T) {
	for _, text := range []string{"", "Dear diary\n", `{"type":"user","name":"x"}` + "\n", "\x89PNG\r\n\x1a\n\x00", "{\n \"a\": 1\n}\n"} {
		if _, err := read(text); !errors.Is(err, agent.ErrNotRecording) {
			t.Errorf("%q: %v", text, err)
		}
	}
	broken := io.MultiReader(strings.NewReader(initLine+"\n"), iotest.ErrReader(io.ErrClosedPipe))
	equal(t, "a failed read", agent.ReadRecording(broken, func(time.Time, agent.Event) {}), io.ErrClosedPipe)
}

var oddLines = map[string][]agent.Event{
	assistant(`"a"`): {agent.Said{Text: "a"}},
	assistant(`["a",{"type":"text","text":"b"}]`): {agent.Said{Text: "a"}, agent.Said{Text: "b"}},
	assistant(`{"type":"text","text":"a"}`):       {agent.Said{Text: "a"}},
	assistant(`null`):                             {},
	exchange("TodoWrite", `{"todos":"[{}]"}`, `"content":null`, `{"newTodos":[{"content":"A","status":"pending"}]}`): {
		agent.TodosWritten{Tasks: []agent.TaskState{{Subject: "A", Status: agent.Pending}}},
	},
	exchange("TaskUpdate", `{"taskId":3,"status":"completed"}`, `"content":"Updated task #3 status"`, `null`): {
		agent.TaskUpdated{ID: "3", Status: agent.Completed},
	},
	exchange("TaskUpdate", `{"taskId":"3","status":"completed"}`, `"content":{}`, `{"success":false,"taskId":"3"}`):     {},
	exchange("TaskCreate", `{"subject":"A"}`, `"is_error":true,"content":"Task #1 created successfully: A"`, `"Error"`): {},
	exchange("Bash", `{"command":"false"}`, `"is_error":true,"content":[{"type":"text","text":"Exit code 1"}]`, `"Error"`): {
		agent.Call{ID: "c", Tool: agent.ToolShell, Name: "Bash", Command: "false"},
		agent.CallResult{Call: "c", Failed: true, Exited: true, Output: "Exit code 1"},
	},
	`{"type":"result","total_cost_usd":1e999}`: {agent.Ended{Reason: agent.Finished}},
	`{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":1800000000}}`: {
		agent.Usage{Reached: true, Resets: time.Unix(1_800_000_000, 0).UTC()},
	},
}

func TestOddLinesAreStillRead(t *testing.T) {
	for text, want := range oddLines {
		events, _ := read(initLine + "\n" + text)
		equal(t, text, events[1:], want)
	}
}

func TestATickInAHelpersProgressCounts(t *testing.T) {
	var lines string
	for line := range strings.Lines(exchange("TaskUpdate", `{"taskId":"1","status":"completed"}`, `"content":"Updated task #1 status"`, "null")) {
		lines += `{"type":"progress","parentToolUseID":"h","data":{"type":"agent_progress","message":` + strings.TrimSpace(line) + "}}\n"
	}
	events, _ := read(initLine + "\n" + lines)
	equal(t, "events", events[1:], []agent.Event{agent.TaskUpdated{ID: "1", Status: agent.Completed}})
}

func TestALongStringIsCutBetweenCharacters(t *testing.T) {
	for _, unit := range []string{`\"`, `\\`, `\u00e9`, "東"} {
		for _, lead := range []string{"", "x"} {
			events, _ := read(assistant(`["` + lead + strings.Repeat(unit, (5<<19)/len(unit)) + `","after"]`))
			said := only[agent.Said](events)
			if len(said) != 2 || !strings.HasSuffix(said[0].Text, "…") || strings.ToValidUTF8(said[0].Text, "") != said[0].Text {
				t.Errorf("a long run of %s was cut badly", unit)
			}
		}
	}
}

func TestLongOutputKeepsItsStartAndEnd(t *testing.T) {
	for unit, plain := range map[string]string{`\"`: `"`, `\\`: `\`, `\u00e9`: "é", "東": "東", `x\n`: "x\n"} {
		for pad := range 6 {
			edge := strings.Repeat("x", pad)
			events, _ := read(exchange("Read", "{}", `"content":"start`+edge+strings.Repeat(unit, 9000)+edge+`end"`, "null"))
			output := only[agent.CallResult](events)[0].Output
			rest := strings.NewReplacer(plain, "", "x", "", "\n", "", "…", "").Replace(output)
			if rest != "startend" || len(output) < 500 || len(output) > 4200 {
				t.Errorf("%s: %d bytes, with %q", unit, len(output), rest)
			}
		}
	}
}

func TestAHugeLineIsReadInBoundedMemory(t *testing.T) {
	text := assistant(`"`+strings.Repeat("x", 70<<20)+`"`) + resultLine
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	events, _ := read(text)
	runtime.ReadMemStats(&after)
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 30 || len(events) != 2 {
		t.Errorf("%d events took %d MiB", len(events), used)
	}
}

func quiet(tb testing.TB) {
	level := logrus.GetLevel()
	logrus.SetLevel(logrus.WarnLevel)
	tb.Cleanup(func() { logrus.SetLevel(level) })
}

func FuzzReadRecording(f *testing.F) {
	quiet(f)
	for text := range oddLines {
		f.Add(text)
	}
	f.Add(`{"type":"control_request","request":{"subtype":"can_use_tool","tool_name":"AskUserQuestion","input":{"questions":[{}]}}}`)
	f.Add(`{"type":"control_request","request":{"subtype":"hook_callback","input":{"hook_event_name":"PostToolUse","tool_use_id":"c"}}}`)
	f.Add(`{"type":"attachment","attachment":{"commandMode":"prompt","prompt":"a"},"timestamp":"2027-01-02T10:23:26.673Z"}`)
	f.Fuzz(func(t *testing.T, text string) {
		events, err := read(initLine + "\n" + text + "\n" + resultLine)
		if err != nil || events[len(events)-1] != (agent.Ended{Reason: agent.Finished}) {
			t.Errorf("the result after it was lost: %v, %+v", err, events)
		}
	})
}
