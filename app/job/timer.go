package job

import "time"

// timer posts a command after a while. That is never applied once the timer has been stopped.
type timer struct {
	armed *time.Timer
	// starts tells the present start from earlier ones.
	starts int
}

// rang is what a timer posts. Its command may be nil.
type rang struct {
	timer   *timer
	start   int
	command command
}

func (t *timer) start(mail *mailbox, after time.Duration, c command) {
	t.stop()
	t.starts++
	ring := rang{t, t.starts, c}
	t.armed = time.AfterFunc(after, func() { mail.post(ring) })
}

func (c rang) apply(m *machine) {
	if !c.timer.running() || c.timer.starts != c.start {
		return
	}
	if c.timer.armed = nil; c.command != nil {
		c.command.apply(m)
	}
}

func (t *timer) stop() {
	if t.armed != nil {
		t.armed.Stop()
		t.armed = nil
	}
}

func (t *timer) running() bool { return t.armed != nil }
