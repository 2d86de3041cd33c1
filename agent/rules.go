package agent

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// rulesRequest starts the id of each request for the person's rules.
const rulesRequest = "tickmark-rules-"

func (s *Session) requestRules() {
	s.controlAs(rulesRequest, object{"subtype": "list_permission_rules"})
}

// takeUnsent returns the messages that wait, and forgets them.
func (s *Session) takeUnsent() []object {
	s.mu.Lock()
	defer s.mu.Unlock()
	unsent := s.unsent
	s.unsent = nil
	return unsent
}

// rulesRead lets the waiting messages go. Claude Code passes over a whole settings file for one mistake
// in it, with the rules that deny, so in that case they end there.
func (s *Session) rulesRead(rules OwnRules) {
	if !reflect.DeepEqual(s.rules, &rules) {
		s.rules = &rules
		s.events <- rules
	}
	unsent := s.takeUnsent()
	if rules.Unreadable != "" && unsent != nil {
		s.events <- Ended{Reason: Failed, Fault: FaultSettings, Detail: rules.Unreadable}
		return
	}
	for _, message := range unsent {
		s.send(message)
	}
}

func readRules(state gjson.Result) OwnRules {
	// If Claude Code will not say, there may be any.
	rules := OwnRules{Guarded: !state.Exists()}
	for _, rule := range state.Get("rules").Array() {
		switch {
		case rule.Get("notInEffect").Bool() || rule.Get("source").Str == "cliArg":
		case rule.Get("behavior").Str == "allow":
			rules.Allow = append(rules.Allow, field(rule, "rule"))
		default:
			rules.Guarded = true
		}
	}
	var mistakes []string
	for _, mistake := range state.Get("errors").Array() {
		if file := mistake.Get("file").Str; !strings.HasSuffix(file, ".mcp.json") {
			parts := []string{file, mistake.Get("path").Str, mistake.Get("message").Str}
			mistakes = append(mistakes, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": "))
		}
	}
	rules.Unreadable = excerpt(strings.Join(mistakes, "\n"), maxOutput)
	return rules
}
