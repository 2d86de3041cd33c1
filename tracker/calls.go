package tracker

import (
	"path"
	"slices"
	"strings"

	"tickmark/agent"
)

// Work is a subagent or a command that runs beside the conversation.
type Work struct {
	agent.WorkStarted
	Owner Key
}

// openCall is a call that has no result yet.
type openCall struct {
	call     *agent.Call
	entry    int
	owner    Key // zero until the call is about to run
	declined bool
}

func (t *Tracker) called(e agent.Call) {
	if t.calls[e.ID] != nil {
		return
	}
	if e.Parent == "" {
		if e.Tool != agent.ToolTasks && e.Tool != agent.ToolInternal {
			t.turn.summary = ""
		}
		t.job.Closing = t.turn.summary
	}
	t.job.Retry = agent.Retry{}
	open := &openCall{call: &e, entry: -1}
	if e.Tool != agent.ToolInternal {
		open.entry = t.addEntry(Entry{Kind: ToolCall, Call: &e})
	}
	t.calls[e.ID] = open
}

// began files a call under the task in progress, and returns that task. A whole batch of calls is
// announced before any of them runs, so this waits for the moment at which one does.
func (t *Tracker) began(id string) Key {
	open, ok := t.calls[id]
	if !ok || open.call.Tool == agent.ToolInternal {
		return t.owner()
	}
	if open.owner == 0 {
		open.owner = t.owner()
		t.fileSaid(open.owner)
		receipt := t.editReceipt(open.owner)
		t.begin(receipt)
		receipt.Calls++
		if open.entry >= 0 {
			receipt.Activity = append(receipt.Activity, open.entry)
		}
		for ; open.owner == SeveralTasks && t.plan.marked < len(t.job.Active); t.plan.marked++ {
			t.edit(t.job.Active[t.plan.marked]).Shared = true
		}
	}
	return open.owner
}

// OwnerOf returns the key that a call's work is filed under.
func (t *Tracker) OwnerOf(call string) Key {
	if open, ok := t.calls[call]; ok && open.owner != 0 {
		return open.owner
	}
	return t.owner()
}

func (t *Tracker) returned(e agent.CallResult) {
	open, ok := t.calls[e.Call]
	if !ok {
		return
	}
	owner := t.began(e.Call)
	delete(t.calls, e.Call)
	t.job.Asks = without(t.job.Asks, func(ask Ask) bool { return ask.Call.ID == e.Call })
	switch {
	case open.declined:
		t.setState(open.entry, Declined)
		return
	case e.Failed && t.job.Stopping:
		t.setState(open.entry, CutShort)
		return
	case e.Failed:
		t.setState(open.entry, Errored)
	default:
		t.setState(open.entry, Succeeded)
	}
	if agent.IsConnector(open.call.Name) {
		for _, changes := range []*Changes{&t.editReceipt(owner).Changes, &t.job.All} {
			if !slices.Contains(changes.Connectors, open.call.Name) {
				changes.Connectors = append(changes.Connectors, open.call.Name)
			}
		}
	}
	if !t.recorded {
		return
	}
	if checked, ok := Judge(open.call, e); ok {
		checked.Owner = owner
		t.checked(checked)
	} else if !e.Failed && open.call.Tool.Changes() && open.call.Path != "" {
		t.edited(owner, open.call.Path, e.Created)
	}
}

// edited lists a file that an edit named, which is all that a recording knows of changes.
func (t *Tracker) edited(owner Key, file string, created bool) {
	slashed := func(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }
	inside, ok := strings.CutPrefix(slashed(file), slashed(t.job.Folder)+"/")
	if !ok {
		t.changed(Changed{Owner: owner, Elsewhere: []string{file}})
		return
	}
	change := FileChange{Path: inside, Kind: FileChanged, Before: &Version{}, After: &Version{}}
	if created {
		change.Kind, change.Before = FileAdded, nil
	}
	t.changed(Changed{Owner: owner, Files: []FileChange{change}})
}

func (t *Tracker) workStarted(e agent.WorkStarted) {
	t.job.Work = append(t.job.Work, Work{WorkStarted: e, Owner: t.began(e.Call)})
}

// OutputOf returns what a call gave back, which a job does not keep, from a replay of its records.
func OutputOf(call string, replay func(each func(Record)) error) (output string, err error) {
	err = replay(func(record Record) {
		if result, ok := record.Event.(agent.CallResult); ok && result.Call == call {
			output = result.Output
		}
	})
	return output, err
}
