package agent

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// AskType is what an ask wants from the person.
type AskType int

// The types of ask.
const (
	// AskApproval wants a yes or no to a call.
	AskApproval AskType = iota
	// AskQuestions wants an answer to each of its Questions.
	AskQuestions
	// AskPlan wants a yes or no to the plan in its Text.
	AskPlan
	// AskForm is a connector's. It wants answers to its Questions or, if it has a Link, a visit to that.
	AskForm
)

// Ask is a request that Claude Code holds until Session.Reply is called with it.
type Ask struct {
	ID        string     `json:"id"`
	Call      Call       `json:"call"`
	Questions []Question `json:"questions"`
	// Text is the plan to approve, what would be written to a file, or a connector's message.
	Text      string `json:"text"`
	Connector string `json:"connector"`
	Link      string `json:"link"`
	// Insisted is set when a safety check, or a rule or hook of the person's, wants a human answer.
	Insisted    bool `json:"insisted"`
	NoAlways    bool `json:"noAlways"`
	DefaultToNo bool `json:"defaultToNo"`
	// Cautious is set if it is only a safety check that insists.
	Cautious bool `json:"-"`
	// Setting is where the call would run, as its last hook gave it.
	Setting Setting `json:"-"`

	questions string // as received, for the reply
}

// Type returns what the ask wants.
func (a Ask) Type() AskType {
	switch {
	case a.Connector != "":
		return AskForm
	case a.Call.Tool == ToolQuestion:
		return AskQuestions
	case a.Call.Tool == ToolPlan:
		return AskPlan
	}
	return AskApproval
}

// Question is one of Claude's questions, or a field of a form.
type Question struct {
	Text     string   `json:"text"`
	Multiple bool     `json:"multiple"`
	Options  []Option `json:"options"`
	Field    Field    `json:"field"`
}

// Option is a suggested answer.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description"`
	// Value is what a form is given for it.
	Value string `json:"value"`
}

func (Ask) Kind() string { return "ask" }

func readAsk(id string, request gjson.Result) Ask {
	input, why := request.Get("input"), request.Get("decision_reason_type").Str
	ask := Ask{
		ID:          id,
		Call:        readCheckedCall(field(request, "tool_use_id"), field(request, "tool_name"), input),
		Text:        cmp.Or(field(input, "plan"), excerpt(either(input, "content", "new_string", "new_source").Str, maxPreview)),
		NoAlways:    request.Get("suppress_always_allow_rule").Bool(),
		DefaultToNo: request.Get("default_to_no").Bool(),
	}
	theirs := why == "rule" || why == "hook" && request.Get("decision_reason").Str != askReason ||
		request.Get("matched_ask_rule").Exists() || request.Get("requires_user_interaction").Bool()
	ask.Insisted = theirs || why == "safetyCheck" || why == "sandboxOverride" || ask.DefaultToNo
	ask.Cautious = ask.Insisted && !theirs
	if ask.Type() != AskQuestions {
		return ask
	}
	ask.questions = input.Raw
	for _, q := range input.Get("questions").Array() {
		question := Question{Text: field(q, "question"), Multiple: q.Get("multiSelect").Bool()}
		for _, option := range q.Get("options").Array() {
			question.Options = append(question.Options, Option{Label: field(option, "label"), Description: field(option, "description")})
		}
		ask.Questions = append(ask.Questions, question)
	}
	return ask
}
