package agent

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const connectorPrefix = "mcp__"

// IsConnector reports whether a tool is one that the person has connected.
func IsConnector(name string) bool {
	return strings.HasPrefix(name, connectorPrefix) && name != lookTool
}

// ReadableName returns the name of a tool without the marks of a connected one.
func ReadableName(name string) string {
	return strings.NewReplacer("__", ": ", "_", " ").Replace(strings.TrimPrefix(name, connectorPrefix))
}

var notInToolNames = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// Of reports whether a call is to a tool of a connector's.
func (c Call) Of(connector string) bool {
	return IsConnector(c.Name) && strings.HasPrefix(c.Name, connectorPrefix+notInToolNames.ReplaceAllString(connector, "_")+"__")
}

// Argument is one value that a call passes to a tool, under the names that lead to it.
type Argument struct {
	Names []string
	Value string
}

// Arguments lists all of a call's Input. It is not ok if that was too long to be kept whole.
func (c Call) Arguments() (all []Argument, ok bool) {
	var add func(names []string, value gjson.Result)
	add = func(names []string, value gjson.Result) {
		if !value.IsObject() && !value.IsArray() {
			all = append(all, Argument{names, cmp.Or(value.Str, strings.Trim(value.Raw, `"`))})
			return
		}
		for key, member := range value.ForEach {
			if key.Type == gjson.Number {
				add(append(slices.Clip(names), fmt.Sprint(key.Int()+1)), member)
			} else {
				add(append(slices.Clip(names), key.Str), member)
			}
		}
	}
	if ok = gjson.Valid(c.Input); ok {
		add(nil, gjson.Parse(c.Input))
	}
	return all, ok
}

// Connector is a service or a program that gives Claude tools.
type Connector struct {
	Name  string
	State ConnectorState
	// Address is empty for a program, and Own is set for one in the person's own settings, which they can remove.
	Address string
	Own     bool
	Failure string
}

// ConnectorState is how a connector stands.
type ConnectorState string

// The states that Claude Code reports.
const (
	Connected   ConnectorState = "connected"
	Connecting  ConnectorState = "pending"
	NeedsSignIn ConnectorState = "needs-auth"
	Disabled    ConnectorState = "disabled"
)

func readConnectors(list gjson.Result) (all []Connector) {
	for _, server := range list.Array() {
		if name := field(server, "name"); name != ownServer {
			all = append(all, Connector{
				Name: name, State: ConnectorState(field(server, "status")), Address: field(server, "config.url"),
				Own: field(server, "scope") == "user", Failure: excerpt(server.Get("error").Str, maxOutput),
			})
		}
	}
	return all
}
