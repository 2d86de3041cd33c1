package agenttest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Every reply reports the same usage, so that costs are predictable.
const (
	inputTokens  = 1200
	cachedTokens = 8000
	outputTokens = 150
)

const runesPerDelta = 24

type object = map[string]any

// reply writes one message of the model as server-sent events.
type reply struct {
	w             http.ResponseWriter
	project, plan string
	index         int
}

func streamReply(ctx context.Context, w http.ResponseWriter, request Request, blocks []Block) {
	w.Header().Set("Content-Type", "text/event-stream")
	r := reply{w: w, project: request.Folder, plan: planFile.FindString(request.Text)}
	r.send("message_start", object{"message": object{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": request.Model,
		"content": []object{}, "stop_reason": nil,
		"usage": object{"input_tokens": inputTokens, "cache_read_input_tokens": cachedTokens, "output_tokens": 1},
	}})
	reason := "end_turn"
	for _, block := range blocks {
		switch {
		case block.Tool != "":
			r.call(block)
			reason = "tool_use"
		case block.Text != "":
			r.say(block.Text)
		case !block.stall(ctx):
			return
		}
	}
	r.send("message_delta", object{"delta": object{"stop_reason": reason}, "usage": object{"output_tokens": outputTokens}})
	r.send("message_stop", object{})
}

// stall waits out a pause and reports whether the request is still open.
func (b Block) stall(ctx context.Context) bool {
	var elapsed <-chan time.Time
	if b.gate == nil {
		elapsed = time.After(time.Duration(b.Seconds * float64(time.Second)))
	}
	select {
	case <-b.gate:
	case <-elapsed:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func (r *reply) say(text string) {
	text = strings.NewReplacer("$PROJECT", r.project, "$PLAN", r.plan).Replace(text)
	r.send("content_block_start", object{"index": r.index, "content_block": object{"type": "text", "text": ""}})
	for piece := range slices.Chunk([]rune(text), runesPerDelta) {
		r.send("content_block_delta", object{"index": r.index, "delta": object{"type": "text_delta", "text": string(piece)}})
	}
	r.endBlock()
}

func (r *reply) call(block Block) {
	input := "{}"
	if block.Input != nil {
		input = strings.NewReplacer("$PROJECT", escape(r.project), "$PLAN", escape(r.plan)).Replace(encode(block.Input))
	}
	r.send("content_block_start", object{"index": r.index, "content_block": object{
		"type": "tool_use", "id": "toolu_" + rand.Text(), "name": block.Tool, "input": object{},
	}})
	r.send("content_block_delta", object{"index": r.index, "delta": object{"type": "input_json_delta", "partial_json": input}})
	r.endBlock()
}

func (r *reply) endBlock() {
	r.send("content_block_stop", object{"index": r.index})
	r.index++
}

// send ignores write errors, since an interrupted CLI hangs up in mid-reply.
func (r *reply) send(kind string, event object) {
	event["type"] = kind
	_, _ = fmt.Fprintf(r.w, "event: %s\ndata: %s\n\n", kind, encode(event))
	_ = http.NewResponseController(r.w).Flush()
}

// encode panics on a value that JSON cannot hold, which is a mistake in a script.
func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// escape returns text as it stands between the quotes of a JSON string.
func escape(text string) string {
	quoted := encode(text)
	return quoted[1 : len(quoted)-1]
}
