package agent

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// Ask is a request that Claude Code holds until it is answered: an approval, questions or a plan.
type Ask struct {
	ID        string     `json:"id"`
	Call      Call       `json:"call"`
	Questions []Question `json:"questions"`
	// Text is the plan to approve, or what would be written to a file.
	Text string `json:"text"`
	// Insisted is set when a safety check, or a rule or hook of the person's, wants a human answer.
	Insisted    bool `json:"insisted"`
	NoAlways    bool `json:"noAlways"`
	DefaultToNo bool `json:"defaultToNo"`

	questions string // as received, for the reply
}

// Question is one of Claude's questions.
type Question struct {
	Text     string   `json:"text"`
	Multiple bool     `json:"multiple"`
	Options  []Option `json:"options"`
}

// Option is a suggested answer.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description"`
}

// Withdrawn says that an Ask or a Hook needs no answer any more.
type Withdrawn struct {
	ID string `json:"id"`
}

// Point is the moment at which Claude Code calls back.
type Point int

// The moments that Tickmark registers for.
const (
	BeforeCall Point = iota
	AfterCall
	BeforeEnd
)

// Hook holds Claude Code until Session.Resume is called with it. One at BeforeCall comes only after
// the task calls before it have been confirmed.
type Hook struct {
	ID    string
	Point Point
	Call  Call
	// Dir is the shell's working folder, which earlier commands may have changed.
	Dir string
	// Planning is set while Claude Code is in its plan mode.
	Planning bool
	// Again marks a BeforeEnd that follows a reminder.
	Again bool
}

// unanswerable is a request that the session turns down by itself.
type unanswerable struct {
	id          string
	elicitation bool
}

func (Ask) Kind() string          { return "ask" }
func (Withdrawn) Kind() string    { return "withdrawn" }
func (Hook) Kind() string         { return "hook" }
func (unanswerable) Kind() string { return "unanswerable" }

func (d *decoder) request(id string, request gjson.Result) {
	switch request.Get("subtype").Str {
	case "can_use_tool":
		d.emit(readAsk(id, request))
	case "hook_callback":
		d.hook(id, request.Get("input"))
	case "elicitation":
		d.emit(unanswerable{id: id, elicitation: true})
		d.emit(InputDeclined{Server: field(request, "mcp_server_name"), Message: excerpt(request.Get("message").Str, maxOutput)})
	default:
		d.emit(unanswerable{id: id})
	}
}

func readAsk(id string, request gjson.Result) Ask {
	input, why := request.Get("input"), request.Get("decision_reason_type").Str
	ask := Ask{
		ID:          id,
		Call:        readCall(field(request, "tool_use_id"), field(request, "tool_name"), input),
		Text:        cmp.Or(field(input, "plan"), excerpt(either(input, "content", "new_string", "new_source").Str, maxPreview)),
		NoAlways:    request.Get("suppress_always_allow_rule").Bool(),
		DefaultToNo: request.Get("default_to_no").Bool(),
	}
	ask.Insisted = why == "safetyCheck" || why == "rule" || why == "sandboxOverride" || ask.DefaultToNo ||
		why == "hook" && request.Get("decision_reason").Str != askReason ||
		request.Get("matched_ask_rule").Exists() || request.Get("requires_user_interaction").Bool()
	if ask.Call.Tool != ToolQuestion {
		return ask
	}
	ask.questions = input.Raw
	for _, q := range input.Get("questions").Array() {
		question := Question{Text: field(q, "question"), Multiple: q.Get("multiSelect").Bool()}
		for _, option := range q.Get("options").Array() {
			question.Options = append(question.Options, Option{field(option, "label"), field(option, "description")})
		}
		ask.Questions = append(ask.Questions, question)
	}
	return ask
}

func (d *decoder) hook(id string, input gjson.Result) {
	hook := Hook{
		ID: id, Point: AfterCall, Dir: field(input, "cwd"),
		Call:     readCall(field(input, "tool_use_id"), field(input, "tool_name"), input.Get("tool_input")),
		Planning: input.Get("permission_mode").Str == "plan",
	}
	switch input.Get("hook_event_name").Str {
	case "PreToolUse":
		hook.Point = BeforeCall
	case "PostToolUse":
		// The callback has the repaired input, and a structured result even from a subagent.
		if call, ok := d.taskCalls[hook.Call.ID]; ok {
			call.input = input.Get("tool_input")
			d.confirm(call, input.Get("tool_response"), "")
		}
	case "Stop":
		hook.Point, hook.Again = BeforeEnd, input.Get("stop_hook_active").Bool()
	}
	d.emit(hook)
	if hook.Point == AfterCall && hook.Call.Tool == ToolTasks {
		d.emit(taskCallOver{hook.Call.ID})
	}
}

// response reads the reply to one of our requests, which its shape identifies.
func (d *decoder) response(reply gjson.Result) {
	if cost := reply.Get("session.total_cost_usd"); cost.Exists() {
		d.emit(Cost{USD: dollars(cost)})
	} else if rules := reply.Get("state.rules"); rules.Exists() {
		d.emit(readRules(rules))
	} else if models := reply.Get("models"); models.Exists() {
		ready := Ready{Version: field(reply, "claude_code_version"), Account: readAccount(reply.Get("account"))}
		for _, model := range models.Array() {
			ready.Models = append(ready.Models, Model{
				Value: field(model, "value"), Name: field(model, "displayName"), Efforts: fields(model.Get("supportedEffortLevels")),
			})
		}
		d.emit(ready)
	}
}

func readRules(list gjson.Result) OwnRules {
	var rules OwnRules
	for _, rule := range list.Array() {
		switch {
		case rule.Get("notInEffect").Bool() || rule.Get("source").Str == "cliArg":
		case rule.Get("behavior").Str == "allow":
			rules.Allow = append(rules.Allow, field(rule, "rule"))
		default:
			rules.Guarded = true
		}
	}
	return rules
}

func readAccount(account gjson.Result) Account {
	if provider := field(account, "apiProvider"); provider != "" && provider != "firstParty" {
		return Account{Provider: provider}
	}
	if source := account.Get("apiKeySource").Str; source != "" && source != "none" {
		return Account{APIKey: true}
	}
	return Account{Subscription: field(account, "subscriptionType")}
}
