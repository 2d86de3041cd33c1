package agenttest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Script maps a phrase to the replies that it sets off. The newest message to
// the model that holds a phrase picks the list, and the number of replies since
// that message picks the step. Past the last step the model says "Done.", and
// where no phrase applies it says "OK.".
//
// In any block, $PROJECT stands for the working folder of the CLI that asks,
// and $PLAN for its plan file.
type Script map[string][]Step

// Step is one reply of the model: its blocks, or an HTTP error if Status is set.
type Step struct {
	Blocks    []Block
	Status    int    `json:"status"`
	ErrorType string `json:"type"`
	Message   string `json:"message"`
	// resets is set for a usage limit.
	resets time.Time
}

// Input is the input of a tool call, as it goes over the wire.
type Input = map[string]any

// Block is one part of a reply: words, a tool call or a pause.
type Block struct {
	Text    string  `json:"text"`
	Tool    string  `json:"tool"`
	Input   Input   `json:"input"`
	Seconds float64 `json:"sleep"`

	gate <-chan struct{}
}

// Do is a reply made of the given blocks.
func Do(blocks ...Block) Step { return Step{Blocks: blocks} }

// Fail is a reply that is an API error, such as 529 and "overloaded_error".
func Fail(status int, errorType, message string) Step {
	return Step{Status: status, ErrorType: errorType, Message: message}
}

// UsageLimit is a reply which says that a subscription's usage is used up until some time.
func UsageLimit(resets time.Time) Step {
	return Step{Status: http.StatusTooManyRequests, ErrorType: "rate_limit_error", Message: "Rate limited", resets: resets}
}

// Say has the model say text, which is streamed in small pieces.
func Say(text string) Block { return Block{Text: text} }

// Use has the model call a tool.
func Use(tool string, input Input) Block { return Block{Tool: tool, Input: input} }

// Wait stalls the reply until the gate closes or the request ends.
func Wait(gate <-chan struct{}) Block { return Block{gate: gate} }

// Sleep stalls the reply for a time. It paces recordings; tests use Wait.
func Sleep(d time.Duration) Block { return Block{Seconds: d.Seconds()} }

// Create has the model add a task. An empty activeForm is left out.
func Create(subject, activeForm string) Block {
	input := Input{"subject": subject, "description": subject + "."}
	if activeForm != "" {
		input["activeForm"] = activeForm
	}
	return Use("TaskCreate", input)
}

// Update has the model set the status of a task.
func Update(id, status string) Block {
	return Use("TaskUpdate", Input{"taskId": id, "status": status})
}

// Write has the model write a file, named relative to the working folder.
func Write(relPath, content string) Block {
	return Use("Write", Input{"file_path": "$PROJECT/" + relPath, "content": content})
}

// Shell has the model run a shell command.
func Shell(command, description string) Block {
	return Use("Bash", Input{"command": command, "description": description})
}

// UnmarshalJSON reads a step of a scenario file: a list of blocks or an error.
func (s *Step) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, &s.Blocks)
	}
	type plain Step
	return json.Unmarshal(data, (*plain)(s))
}

// pick chooses the reply to a conversation.
func (s Script) pick(messages []message) Step {
	replies := 0
	for _, message := range slices.Backward(messages) {
		if message.fromModel {
			replies++
			continue
		}
		phrase, found := s.lastPhrase(message.text)
		if !found {
			continue
		}
		if steps := s[phrase]; replies < len(steps) {
			return steps[replies]
		}
		return Do(Say("Done."))
	}
	return Do(Say("OK."))
}

// lastPhrase finds the phrase that starts latest in text; the longer wins a tie.
func (s Script) lastPhrase(text string) (phrase string, found bool) {
	latest := -1
	for candidate := range s {
		at := strings.LastIndex(text, candidate)
		if at > latest || at == latest && len(candidate) > len(phrase) {
			latest, phrase = at, candidate
		}
	}
	return phrase, latest >= 0
}
