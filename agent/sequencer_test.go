package agent

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestHooksPassInOrder(t *testing.T) {
	hook := func(id string, tool Tool) Hook { return Hook{ID: id, Call: Call{ID: id, Tool: tool}} }
	a, b, read := hook("a", ToolTasks), hook("b", ToolTasks), hook("read", ToolRead)
	batch := []Event{taskCallMade{call: "a"}, Call{ID: "read"}, taskCallMade{call: "b"}}
	for name, c := range map[string]struct {
		events    []Event
		now, late string
	}{
		"hooks pass in the order of the calls": {[]Event{b, read, a, taskCallOver{"a"}}, "a read b", "a read b"},
		"a call that never ends is given up":   {[]Event{a, read, b}, "a", "a read b"},
		"a call that never starts is given up": {[]Event{b}, "", "b"},
		"a withdrawn hook is dropped":          {[]Event{a, b, Withdrawn{ID: "b"}, taskCallOver{"a"}}, "a", "a"},
		"a turn leaves nothing behind":         {[]Event{a, Ended{}, hook("next", ToolRead)}, "a next", "a next"},
		"nothing follows the exit":             {[]Event{b, Exited{}}, "", ""},
		"a subagent does not wait for its parent's later calls": {
			[]Event{Call{ID: "sub", Parent: "p"}, hook("sub", ToolRead)}, "sub", "sub",
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			var passed []string
			order := &sequencer{deliver: func(event Event) {
				if hook, ok := event.(Hook); ok {
					passed = append(passed, hook.ID)
				}
			}}
			for _, event := range append(batch, c.events...) {
				order.take(event)
			}
			for _, want := range []string{c.now, c.late} {
				order.mu.Lock()
				if got := strings.Join(passed, " "); got != want {
					t.Errorf("%s: passed %q, want %q", name, got, want)
				}
				order.mu.Unlock()
				time.Sleep(3 * taskCallTimeout) // The bubble's clock is not the real one.
			}
		})
	}
}
