package agenttest

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Request is what the model was sent in one call.
type Request struct {
	Time   time.Time
	Model  string
	Folder string   // The working folder that the CLI named.
	System string   // The system prompt.
	Tools  []string // The tools whose schemas were loaded.
	// Options holds the names of the options of every tool.
	Options map[string][]string
	Text    string // All that the model did not say itself: prompts, reminders and tool results.
}

// message is one turn of a conversation. Its text leaves out tool results, so
// that a result which repeats a phrase does not start that phrase's list again.
type message struct {
	fromModel bool
	text      string
}

var (
	workingFolder = regexp.MustCompile(`(?i)working directory: (.+)`)
	planFile      = regexp.MustCompile(`(?:[A-Z]:\\|/)[^\s"]+[/\\]plans[/\\][\w-]+\.md`)
)

func parseRequest(body gjson.Result) (Request, []message) {
	request := Request{Time: time.Now(), Model: body.Get("model").String(), System: textOf(body.Get("system")), Options: map[string][]string{}}
	for _, tool := range body.Get("tools").Array() {
		request.Options[tool.Get("name").Str] = slices.Sorted(maps.Keys(tool.Get("input_schema.properties").Map()))
		if !tool.Get("defer_loading").Bool() {
			request.Tools = append(request.Tools, tool.Get("name").String())
		}
	}
	var messages []message
	var heard []string
	for _, turn := range body.Get("messages").Array() {
		if turn.Get("role").String() == "assistant" {
			messages = append(messages, message{fromModel: true})
			continue
		}
		content := turn.Get("content")
		text := textOf(content)
		messages = append(messages, message{text: text})
		heard = append(heard, text)
		for _, block := range content.Array() {
			if block.Get("type").String() == "tool_result" {
				heard = append(heard, textOf(block.Get("content")))
			}
		}
	}
	request.Text = strings.Join(heard, "\n")
	if match := workingFolder.FindStringSubmatch(request.System + "\n" + request.Text); match != nil {
		request.Folder = match[1]
	}
	return request, messages
}

// textOf reads content that is either a string or a list of blocks.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var parts []string
	for _, text := range content.Get("#.text").Array() {
		parts = append(parts, text.String())
	}
	return strings.Join(parts, "\n")
}
