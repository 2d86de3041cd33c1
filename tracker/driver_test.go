package tracker_test

import (
	"fmt"
	"slices"
	"testing"
	"time"
	"uuid"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/tracker"
)

// driver feeds a tracker from a process, as the app does, and approves everything.
type driver struct {
	*tracker.Tracker
	t        *testing.T
	launch   agent.Launch
	session  *agent.Session
	planning bool
	// intercept sees each event after the tracker, and returns true if it has answered it.
	intercept func(agent.Event) bool
}

func drive(t *testing.T, rig *agenttest.Rig) *driver {
	launch := agent.Launch{Program: agent.Program{Path: rig.Claude}, Env: rig.Env, Folder: rig.Folder}
	d := &driver{Tracker: tracker.New(), t: t, launch: launch}
	t.Cleanup(func() {
		if d.session != nil {
			d.session.Kill()
			for range d.session.Events() {
			}
		}
	})
	return d
}

func (d *driver) note(event agent.Event) { d.Apply(tracker.Record{At: time.Now(), Event: event}) }

func (d *driver) send(text string) {
	d.t.Helper()
	if d.session == nil {
		var err error
		if d.session, err = agent.Start(d.launch); err != nil {
			d.t.Fatal(err)
		}
		d.session.SetPlanning(d.planning)
	}
	id := uuid.NewV4().String()
	d.note(tracker.Sent{ID: id, Text: text})
	d.session.Say(id, text)
}

// until takes in events until a condition holds or the process has exited.
func (d *driver) until(done func() bool) {
	d.t.Helper()
	for d.session != nil && !done() {
		select {
		case event := <-d.session.Events():
			d.receive(event)
		case <-time.After(time.Minute):
			d.t.Fatalf("no event for a minute; the job is %+v", d.Peek())
		}
	}
}

func (d *driver) receive(event agent.Event) {
	d.note(event)
	if d.intercept != nil && d.intercept(event) {
		return
	}
	switch e := event.(type) {
	case agent.Hook:
		d.session.Resume(e, agent.Verdict{})
	case agent.Ask:
		d.note(tracker.Answered{ID: e.ID, Allowed: true})
		d.session.Reply(e, agent.Reply{Allow: true})
	case agent.Exited:
		d.session = nil
	}
}

func (d *driver) settle() *tracker.Job {
	d.t.Helper()
	d.until(func() bool { return d.Quiet() })
	d.note(tracker.Settled{})
	return d.View()
}

func (d *driver) run(text string) *tracker.Job {
	d.t.Helper()
	d.send(text)
	return d.settle()
}

// restart lets the process exit, so that the next message resumes its conversation.
func (d *driver) restart() {
	d.t.Helper()
	d.session.Close()
	d.until(func() bool { return false })
	d.launch.Resume = d.Peek().Conversation
}

// sameAsStore compares the current plan with the CLI's own list.
func sameAsStore(t *testing.T, job *tracker.Job, rig *agenttest.Rig) {
	t.Helper()
	var ours, theirs []string
	const layout = "#%s %s %q %q %q owner %q after %v"
	for _, task := range job.Tasks() {
		var blockers []string
		for _, key := range task.BlockedBy {
			blockers = append(blockers, job.Task(key).ID)
		}
		slices.Sort(blockers)
		ours = append(ours, fmt.Sprintf(layout, task.ID, task.Status, task.Subject, task.Description, task.ActiveForm, task.Owner, blockers))
	}
	for _, task := range rig.TaskStore(job.Conversation) {
		slices.Sort(task.BlockedBy)
		theirs = append(theirs, fmt.Sprintf(layout, task.ID, task.Status, task.Subject, task.Description, task.ActiveForm, task.Owner, task.BlockedBy))
	}
	for _, line := range ours {
		if !slices.Contains(theirs, line) {
			t.Errorf("only we have     %s", line)
		}
	}
	for _, line := range theirs {
		if !slices.Contains(ours, line) {
			t.Errorf("only the CLI has %s", line)
		}
	}
	if len(ours) != len(theirs) {
		t.Errorf("we have %d tasks, and the CLI has %d", len(ours), len(theirs))
	}
}
