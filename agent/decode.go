package agent

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/sirupsen/logrus"
	"github.com/tidwall/gjson"
)

// decoder turns lines of a stream or a transcript into events. It reads what it knows and passes
// over the rest, since Claude Code adds messages with nearly every release.
type decoder struct {
	emit func(Event)
	// recorded is set for a file, which needs times from its lines and has no use for Typing.
	recorded bool

	known     bool      // a line has been recognised as Claude Code's
	opened    bool      // an Init has been emitted
	at        time.Time // the latest time that a line gave
	fault     Fault     // why the model last failed, which the result does not repeat
	blocked   string    // why a hook stopped the last message
	taskCalls map[string]*taskCall
	// settings holds, until a call's result, what its hook said and its ask does not repeat.
	settings map[string]Setting
	// writes counts the calls that change the task list, and openWrites those with no result yet.
	writes, openWrites int
}

func newDecoder(emit func(Event)) *decoder {
	return &decoder{emit: emit, taskCalls: map[string]*taskCall{}, settings: map[string]Setting{}}
}

// line holds the top-level fields of one line, found in a single pass.
type line struct {
	gjson.Result
	splitter
	kind, parent, conversation, folder, time string
	message, result                          gjson.Result
	// helper marks a subagent's line; hidden marks text that the person did not write.
	helper, hidden bool
}

func readLine(text string) (l line, whole bool) {
	l.Result = gjson.Parse(text)
	whole = l.split(text, func(name, raw string) {
		switch name {
		case "type":
			l.kind = gjson.Parse(raw).Str
		case "message":
			l.message = gjson.Parse(raw)
		case "tool_use_result", "toolUseResult":
			l.result = abridged(raw)
		case "parent_tool_use_id":
			l.parent = own(gjson.Parse(raw))
			l.helper = l.helper || l.parent != ""
		case "isSidechain":
			l.helper = l.helper || raw == "true"
		case "isMeta", "isSynthetic", "isCompactSummary":
			l.hidden = l.hidden || raw == "true"
		case "sessionId", "session_id":
			l.conversation = gjson.Parse(raw).Str
		case "cwd":
			l.folder = gjson.Parse(raw).Str
		case "timestamp", "written_at":
			l.time = gjson.Parse(raw).Str
		}
	})
	return l, whole
}

func (d *decoder) decode(raw []byte) {
	clipped := len(raw) >= maxLine
	raw = bytes.TrimSpace(raw)
	if len(raw) == 0 || d.recorded && bytes.HasPrefix(raw, []byte(`{"type":"stream_event"`)) {
		return
	}
	l, whole := readLine(string(raw))
	if raw[0] != '{' || !whole && !clipped {
		logrus.WithField("bytes", len(raw)).Info("passed over a line that is not JSON")
		return
	}
	if d.recorded {
		d.placeRecorded(&l)
	}
	switch l.kind {
	case "stream_event":
		if !l.helper && !d.recorded {
			d.emit(Typing{Text: l.Get("event.delta.text").Str})
		}
	case "assistant":
		d.assistant(&l)
	case "user":
		d.user(&l)
	case "system":
		d.system(&l)
	case "result":
		d.ended(&l)
	case "control_request":
		d.request(field(l.Result, "request_id"), l.Get("request"))
	case "control_cancel_request":
		d.emit(Withdrawn{ID: field(l.Result, "request_id")})
	case "control_response":
		d.response(l.Get("response"))
	case "command_lifecycle":
		if l.Get("state").Str == "started" {
			d.emit(Heard{ID: field(l.Result, "command_uuid")})
		}
	case "rate_limit_event":
		d.usage(l.Get("rate_limit_info"))
	case "attachment":
		// A transcript keeps a message that was sent in mid-turn this way.
		if queued := l.Get("attachment"); queued.Get("commandMode").Str == "prompt" && !queued.Get("isMeta").Bool() {
			d.heard(&l, queued.Get("prompt"))
		}
	case "progress":
		d.helped(&l)
	case "cost-state":
		d.emit(Cost{USD: dollars(l.Get("totalCostUSD"))})
	default:
		if !d.recorded {
			logrus.WithField("type", excerpt(l.kind, 60)).Info("passed over an unknown message")
		}
	}
}

// placeRecorded takes from a file's line what a live process says by other means.
func (d *decoder) placeRecorded(l *line) {
	if at, err := time.Parse(time.RFC3339, l.time); err == nil {
		d.at = at
	}
	if l.conversation == "" || !slices.Contains([]string{"user", "assistant", "system", "result"}, l.kind) {
		return
	}
	d.known = true
	if !d.opened && l.kind != "system" && l.folder != "" {
		d.opened = true
		d.emit(Init{Conversation: strings.Clone(l.conversation), Folder: strings.Clone(l.folder)})
	}
}

func (d *decoder) system(l *line) {
	switch l.Get("subtype").Str {
	case "init":
		tools := fields(l.Get("tools"))
		d.opened, d.fault = true, ""
		d.emit(Init{
			Conversation: field(l.Result, "session_id"),
			Folder:       field(l.Result, "cwd"),
			NoTaskTools:  !slices.Contains(tools, "TaskCreate") && !slices.Contains(tools, "TodoWrite"),
			Unconnected:  fields(l.Get(`mcp_servers.#(status=="failed")#.name`)),
		})
	case "api_retry":
		d.fault = faultOf(l.Get("error").Str, l.Get("error_status"))
		d.emit(Retry{Attempt: int(l.Get("attempt").Int()), Of: int(l.Get("max_retries").Int()), Fault: d.fault, Wait: l.Get("retry_delay_ms").Int()})
	case "informational":
		d.blocked = cmp.Or(field(l.Result, "prompt_submit_outcome.reason"), d.blocked)
	case "task_started":
		if !l.Get("ambient").Bool() {
			d.emit(WorkStarted{
				ID:          field(l.Result, "task_id"),
				Call:        field(l.Result, "tool_use_id"),
				Description: field(l.Result, "description"),
				Helper:      l.Get("task_type").Str == "local_agent",
			})
		}
	case "task_notification":
		d.emit(WorkEnded{ID: field(l.Result, "task_id")})
	case "task_updated":
		if status := l.Get("patch.status").Str; status == "completed" || status == "failed" || status == "killed" {
			d.emit(WorkEnded{ID: field(l.Result, "task_id")})
		}
	}
}

func (d *decoder) usage(info gjson.Result) {
	status := info.Get("status").Str
	usage := Usage{
		Near:    status == "allowed_warning",
		Reached: status == "rejected" && !info.Get("isUsingOverage").Bool(),
	}
	if resets := info.Get("resetsAt").Int(); resets > 0 && resets < 1<<35 {
		usage.Resets = time.Unix(resets, 0).UTC()
	}
	d.emit(usage)
}
