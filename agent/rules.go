package agent

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// rulesRequest starts the id of each request for the person's rules.
const rulesRequest = "tickmark-rules-"

// listedRules is the reply to one, with the text of the rules that ask or deny.
type listedRules struct {
	OwnRules
	guards []string
}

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
func (s *Session) rulesRead(listed listedRules) {
	rules := listed.OwnRules
	if s.awaited > 0 {
		return
	}
	if s.rules == nil {
		s.events <- Fencing{On: s.holds.Load(), Scripts: s.scripts}
	}
	if !reflect.DeepEqual(s.rules, &rules) {
		s.rules = &rules
		s.events <- rules
	}
	unsent := s.takeUnsent()
	if rules.Unreadable != "" && unsent != nil {
		s.events <- Ended{Reason: Failed, Fault: FaultSettings, Detail: rules.Unreadable}
		return
	}
	s.unreadable = s.places.unreadable(listed.guards)
	if s.fence != nil && unsent != nil {
		s.fence.Deny(s.places.patterns(listed.guards))
		s.fence.Begin()
	}
	for _, message := range unsent {
		s.send(message)
	}
}

func readRules(state gjson.Result) (rules listedRules) {
	// If Claude Code will not say, there may be any.
	rules.Guarded = !state.Exists()
	for _, rule := range state.Get("rules").Array() {
		switch {
		case rule.Get("notInEffect").Bool() || rule.Get("source").Str == "cliArg":
		case rule.Get("behavior").Str == "allow":
			rules.Allow = append(rules.Allow, field(rule, "rule"))
		default:
			rules.Guarded, rules.guards = true, append(rules.guards, field(rule, "rule"))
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

// IsForCommands reports whether one of the person's rules is about shell commands.
func IsForCommands(rule string) bool {
	tool, _, _ := strings.Cut(rule, "(")
	return toolNamed(tool) == ToolShell
}
