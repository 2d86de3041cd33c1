package job

import (
	"context"
	"slices"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/agent/python"
	"tickmark/app/message"
	"tickmark/tracker"
)

// download gets Tickmark's Python for the calls that wait for it.
type download struct {
	gate    *gate
	python  Python
	waiting []agent.Ask
	// declined is set once the person has said no, which holds for the rest of the request.
	declined bool
	tick     timer
}

type (
	cancelDownload struct{}
	downloadTicked struct{}
)

func (d *download) running() bool { return len(d.waiting) > 0 }

// start lets a call go on once Python is there, and asks again if the download fails.
func (d *download) start(ask tracker.Ask) {
	d.waiting = append(d.waiting, ask.Ask)
	d.gate.mail.post(downloadTicked{})
	d.gate.step(ask.ID, func(ctx context.Context) func() {
		err := d.python.Download(ctx)
		logrus.WithError(err).Info("downloaded Python")
		return func() {
			if d.withdrawn(ask.ID); err == nil {
				d.gate.asked(ask.Ask)
			} else {
				ask.Consequence.Failure = err.Error()
				d.gate.record.note(ask.Asked)
			}
		}
	})
}

func (downloadTicked) apply(m *machine) {
	if m.request != nil && m.request.gate.download.running() {
		d := &m.request.gate.download
		m.record.show(func(v *View) { v.Download = d.python.Progress() })
		d.tick.start(m.mail(), 200*time.Millisecond, downloadTicked{})
	}
}

func (cancelDownload) apply(m *machine) {
	if m.phase != working {
		return
	}
	d := &m.request.gate.download
	for _, ask := range d.waiting {
		d.declined = true
		d.gate.forget(ask.ID)
		m.processes.current.Reply(ask, agent.Reply{Note: message.NoPython})
	}
	d.end()
}

func (d *download) withdrawn(id string) {
	if d.waiting = slices.DeleteFunc(d.waiting, func(ask agent.Ask) bool { return ask.ID == id }); !d.running() {
		d.end()
	}
}

func (d *download) end() {
	d.waiting = nil
	d.tick.stop()
	d.gate.record.show(func(v *View) { v.Download = python.Progress{} })
}
