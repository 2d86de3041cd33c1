package fence

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/broker"
	"tickmark/agent/fence/limits"
	"tickmark/agent/fence/wrapper"
)

const watches = true

// wrapperProgram leads to this very program, even after an upgrade has replaced its file.
func wrapperProgram() string { return "/proc/" + strconv.Itoa(os.Getpid()) + "/exe" }

type brokered struct{ *broker.Broker }

func newEnforcer(root string) (enforcer, error) {
	b, err := broker.New(root)
	if err != nil {
		return nil, err
	}
	return brokered{b}, nil
}

func (b brokered) start(line wrapper.Line, order wrapper.Order, l limits.Limits, run *Run) (command, error) {
	peer, err := unix.GetsockoptUcred(int(line), unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil {
		return nil, err
	}
	if l.Writes {
		b.Cover(run.permit.Cover)
	}
	confined, err := b.Confine(int(peer.Pid), l, witness{run}, func(ruleset int, filter string) (int, error) {
		order.Filter = filter
		return line.Order(order, ruleset)
	})
	if err != nil {
		return nil, err
	}
	return confined, nil
}

func (b brokered) close() { b.Close() }
