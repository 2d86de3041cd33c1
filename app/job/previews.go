package job

import (
	"context"
	"maps"
	"slices"
	"time"

	"tickmark/agent/fence"
	"tickmark/agent/process"
)

// How often a command in the background is looked at, at first and once it has run for a while.
const (
	eagerly = 25 * time.Millisecond
	idly    = 2 * time.Second
)

// previews follows the commands that Claude has left running, for those that serve pages. A request does
// not wait for one of those, and the job keeps its process for as long as there is one.
type previews struct {
	mail *mailbox
	// ports holds the port of each call that is being followed, which is zero while it has none.
	ports map[string]uint16
}

// listening says that a call's command has begun or ceased to listen, or is over.
type listening struct {
	call string
	port uint16
	over bool
}

// follow looks at a command until it is over, or all of its process's family is gone. The run may be nil.
func (p *previews) follow(call string, since time.Time, run *fence.Run, gone <-chan struct{}) {
	if _, followed := p.ports[call]; followed {
		return
	}
	p.ports[call] = 0
	left, watched := time.Now(), run != nil && run.Watched()
	p.mail.spawn(func() command {
		for was := uint16(0); !watched || run.Running(); {
			var port uint16
			if watched {
				port = run.Port()
			} else {
				port = process.Port(context.Background(), since, left)
			}
			if port != was {
				was = port
				p.mail.post(listening{call: call, port: port})
			}
			select {
			case <-time.After(min(max(eagerly, time.Since(left)/20), idly)):
			case <-gone:
				return listening{call: call, over: true}
			}
		}
		return listening{call: call, over: true}
	})
}

func (c listening) apply(m *machine) {
	p := &m.previews
	if p.ports[c.call] = c.port; c.over {
		delete(p.ports, c.call)
	}
	if r := m.request; r != nil && c.port != 0 {
		go r.recorder.Serves(c.call)
	}
	m.record.show(func(v *View) { v.Preview = slices.Max(append(slices.Collect(maps.Values(p.ports)), 0)) })
}

// serving lists the calls whose commands listen now.
func (p *previews) serving() (calls []string) {
	for call, port := range p.ports {
		if port != 0 {
			calls = append(calls, call)
		}
	}
	return calls
}
