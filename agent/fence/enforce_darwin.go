package fence

import (
	"tickmark/agent/fence/limits"
	"tickmark/agent/fence/seatbelt"
	"tickmark/agent/fence/wrapper"
)

// Only an administrator can see what a command writes.
const watches = false

func wrapperProgram() string { return ownProgram() }

type sandboxed struct{}

func newEnforcer(string) (enforcer, error) { return sandboxed{}, nil }

func (sandboxed) start(line wrapper.Line, order wrapper.Order, l limits.Limits, run *Run) (command, error) {
	order.Args = append([]string{"/usr/bin/sandbox-exec", "-p", seatbelt.Profile(l, run.permit.Cover)}, order.Args...)
	_, err := line.Order(order, wrapper.NoFile)
	return nil, err
}

func (sandboxed) close() {}
