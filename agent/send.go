package agent

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/sirupsen/logrus"
)

const (
	// workingMode lets edits inside the folder through. Callbacks force a question where one is due.
	workingMode = "acceptEdits"
	// askReason tells a question that we forced from one that a hook of the person's forced.
	askReason = "Tickmark asks first"
	// hookTimeout is in seconds: 23 days, just below where the timer in Claude Code overflows.
	hookTimeout = 2_000_000
)

// object is a JSON object on its way to the wire.
type object = map[string]any

// Say gives Claude a message, which Heard will echo under the same id, a UUID. Each part is a block
// of its own. It only goes once Claude Code has said that it could read its settings.
func (s *Session) Say(id string, parts ...string) {
	var content []object
	literal := false
	for _, part := range parts {
		if part != "" {
			content = append(content, object{"type": "text", "text": part})
			literal = literal || strings.HasPrefix(strings.TrimSpace(part), "/")
		}
	}
	message := object{"type": "user", "uuid": id, "parent_tool_use_id": nil, "message": object{"role": "user", "content": content}}
	if literal {
		// Otherwise "/clear", or a path, would be run as a command of Claude Code's.
		message["client_composed"] = true
	}
	s.mu.Lock()
	s.unsent = append(s.unsent, message)
	s.mu.Unlock()
	s.requestRules()
}

// Reply is the answer to an Ask. The zero value refuses it.
type Reply struct {
	Allow bool
	// Answers go with questions, in their order. Of several options of a form's, each is on a line of its own.
	Answers []string
	// Note tells Claude why it was refused.
	Note string
}

// Reply answers an ask. An approved plan lets Claude start on it.
func (s *Session) Reply(ask Ask, reply Reply) {
	response := object{"behavior": "allow"}
	switch {
	case ask.Type() == AskForm:
		response = formReply(ask, reply)
	case !reply.Allow:
		response = object{"behavior": "deny", "message": reply.Note}
	case ask.Type() == AskPlan:
		response["updatedPermissions"] = []object{{"type": "setMode", "mode": workingMode, "destination": "session"}}
	case ask.Type() == AskQuestions:
		input, byQuestion := object{}, map[string]string{}
		_ = json.Unmarshal([]byte(ask.questions), &input) // The answers matter, even without the questions.
		for i, answer := range reply.Answers[:min(len(reply.Answers), len(ask.Questions))] {
			byQuestion[ask.Questions[i].Text] = answer
		}
		input["answers"], response["updatedInput"] = byQuestion, input
	}
	s.respond(ask.ID, response)
}

// Verdict is the answer to a Hook. The zero value lets Claude Code go on as it would have.
type Verdict struct {
	// Ask makes a call wait for approval, even where an allow rule would let it through.
	Ask bool
	// Pass lets it run unasked, unless a rule of the person's or a safety check is against that.
	Pass bool
	// Refuse keeps a call from running, and Note says why.
	Refuse bool
	// Note reaches Claude. At BeforeEnd, it sends Claude back to work.
	Note string
}

// Resume answers a hook.
func (s *Session) Resume(hook Hook, verdict Verdict) {
	reply := object{}
	switch {
	case hook.Point == BeforeEnd && verdict.Note != "":
		reply = object{"decision": "block", "reason": verdict.Note}
	case hook.Point == BeforeCall && verdict != Verdict{}:
		output := object{"hookEventName": "PreToolUse"}
		if verdict.Refuse {
			output["permissionDecision"], output["permissionDecisionReason"] = "deny", verdict.Note
		} else if verdict.Note != "" {
			output["additionalContext"] = verdict.Note
		}
		if verdict.Ask && !verdict.Refuse {
			output["permissionDecision"], output["permissionDecisionReason"] = "ask", askReason
		} else if verdict.Pass && !verdict.Refuse {
			output["permissionDecision"] = "allow"
		}
		reply["hookSpecificOutput"] = output
	case hook.Point == AfterCall && verdict.Note != "":
		reply["hookSpecificOutput"] = object{"hookEventName": hook.name, "additionalContext": verdict.Note}
	}
	s.respond(hook.ID, reply)
}

// Interrupt ends the turn, and drops messages that Claude has not taken yet.
func (s *Session) Interrupt() {
	s.takeUnsent()
	s.control(object{"subtype": "interrupt", "cancel_queued": true})
}

// StopWork ends a subagent or a background command, which Interrupt leaves running.
func (s *Session) StopWork(id string) { s.control(object{"subtype": "stop_task", "task_id": id}) }

// RequestCost asks for a Cost event.
func (s *Session) RequestCost() { s.control(object{"subtype": "get_usage", "skip_behaviors": true}) }

// SetPlanning puts Claude Code in or out of its plan mode.
func (s *Session) SetPlanning(planning bool) {
	mode := workingMode
	if planning {
		mode = "plan"
	}
	s.control(object{"subtype": "set_permission_mode", "mode": mode})
}

func (s *Session) initialize(launch Launch) {
	hooks := object{}
	for _, point := range []string{"PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop", "ConfigChange"} {
		hooks[point] = []object{{"hookCallbackIds": []string{point}, "timeout": hookTimeout}}
	}
	s.control(object{"subtype": "initialize", "hooks": hooks, "sdkMcpServers": []string{ownServer}, "appendSystemPrompt": launch.instructions(s.fence)})
	if s.fence == nil {
		s.requestRules()
		return
	}
	for _, request := range setUpRequests {
		s.controlAs(setUpRequest, object{"subtype": request})
	}
}

func (s *Session) turnDown(request unanswerable) {
	if request.elicitation {
		s.respond(request.id, object{"action": "decline"})
		return
	}
	logrus.Info("turned down an unknown control request")
	s.send(object{"type": "control_response", "response": object{
		"subtype": "error", "request_id": request.id, "error": "Tickmark does not support this request",
	}})
}

func (s *Session) control(request object) { s.controlAs("tickmark-", request) }

func (s *Session) controlAs(prefix string, request object) {
	s.mu.Lock()
	s.requests++
	id := prefix + strconv.Itoa(s.requests)
	s.mu.Unlock()
	s.send(object{"type": "control_request", "request_id": id, "request": request})
}

func (s *Session) respond(id string, response object) {
	s.send(object{"type": "control_response", "response": object{"subtype": "success", "request_id": id, "response": response}})
}

func (s *Session) send(message object) { s.enqueue(append(marshal(message), '\n')) }

func marshal(message object) []byte {
	text, err := json.Marshal(message)
	if err != nil {
		panic(err) // Messages hold only strings, numbers and lists of them.
	}
	return text
}
