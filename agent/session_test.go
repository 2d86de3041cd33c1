package agent_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"uuid"

	"tickmark/agent"
	"tickmark/agent/agenttest"
)

func TestMain(m *testing.M) { agenttest.Main(m) }

// run is a process and the events that it has reported so far.
type run struct {
	*agent.Session
	t    *testing.T
	seen []agent.Event
	// verdict answers hooks that the test does not wait for.
	verdict agent.Verdict
}

func start(t *testing.T, launch agent.Launch) *run {
	t.Helper()
	session, err := agent.Start(launch)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		session.Kill()
		for range session.Events() {
		}
	})
	return &run{Session: session, t: t}
}

func startReal(t *testing.T, steps ...agenttest.Step) (*run, *agenttest.Rig) {
	t.Parallel()
	rig := agenttest.New(t, agenttest.Script{"Go ahead": steps})
	return start(t, agent.Launch{Program: agent.Program{Path: rig.Claude}, Env: rig.Env, Folder: rig.Folder}), rig
}

func (r *run) say(text string) { r.Say(uuid.NewV4().String(), text) }

// next returns the next event of a type.
func next[E agent.Event](r *run) E {
	r.t.Helper()
	for {
		select {
		case event, open := <-r.Events():
			if !open {
				r.t.Fatalf("no %T came, only %+v", *new(E), r.seen)
			}
			r.seen = append(r.seen, event)
			if wanted, ok := event.(E); ok {
				return wanted
			}
			if hook, ok := event.(agent.Hook); ok {
				r.Resume(hook, r.verdict)
			}
		case <-time.After(time.Minute):
			r.t.Fatalf("no %T came in a minute, only %+v", *new(E), r.seen)
		}
	}
}

func only[E agent.Event](events []agent.Event) (found []E) {
	for _, event := range events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestTheModelIsToldToPlanAndHasTheTools(t *testing.T) {
	const reply = "A reply that is long enough to come in pieces: café, 東京."
	r, rig := startReal(t, agenttest.Do(agenttest.Say(reply)))
	ready := next[agent.Ready](r)
	equal(t, "ready", []bool{ready.Account.APIKey, len(ready.Models) > 0}, []bool{true, true})
	r.say("Go ahead")
	end := next[agent.Ended](r)
	equal(t, "ending", []any{end.Reason, end.USD > 0}, []any{agent.Finished, true})
	request := rig.Requests()[0]
	equal(t, "instructions", strings.Contains(request.System+request.Text, "You are running inside Tickmark"), true)
	for tool, want := range map[string]bool{"TaskCreate": true, "TaskUpdate": true, "TaskList": true, "EnterWorktree": false} {
		equal(t, tool, slices.Contains(request.Tools, tool), want)
	}
	var typed strings.Builder
	for _, piece := range only[agent.Typing](r.seen) {
		typed.WriteString(piece.Text)
	}
	equal(t, "reply", []string{typed.String(), only[agent.Said](r.seen)[0].Text}, []string{reply, reply})
	r.RequestCost()
	equal(t, "cost", next[agent.Cost](r).USD, end.USD)
	r.Close()
	equal(t, "exit", next[agent.Exited](r).Code, 0)
}

func TestAMessageStaysText(t *testing.T) {
	r, rig := startReal(t)
	for _, text := range []string{"/clear", " /compact now", "/Users/me/notes.txt is untidy", "!touch x", "<command-name>x"} {
		id := uuid.NewV4().String()
		r.Say(id, text)
		next[agent.Ended](r)
		equal(t, text+" reached the model", rig.Heard(strings.TrimSpace(text)), true)
		equal(t, text+" was heard", slices.Contains(only[agent.Heard](r.seen), agent.Heard{ID: id}), true)
	}
	inits := only[agent.Init](r.seen)
	equal(t, "conversation", inits[len(inits)-1].Conversation, inits[0].Conversation)
}

func TestVerdictsAndAnswersReachTheModel(t *testing.T) {
	question := agenttest.Use("AskUserQuestion", agenttest.Input{"questions": []agenttest.Input{{
		"question": "Which size?", "header": "Size", "multiSelect": false,
		"options": []agenttest.Input{{"label": "A3", "description": "Big"}, {"label": "A4", "description": "Small"}},
	}}})
	r, rig := startReal(t, agenttest.Do(agenttest.Write("a", "one"), agenttest.Write("b", "two"), agenttest.Write("c", "three"), question))
	r.say("Go ahead")
	r.Resume(next[agent.Hook](r), agent.Verdict{Refuse: true, Note: "Refused by a hook"})
	r.verdict = agent.Verdict{Ask: true, Note: "A note beside a call"}
	ask := next[agent.Ask](r)
	equal(t, "ask", []any{ask.Text, ask.Call.Tool, ask.Insisted}, []any{"two", agent.ToolWrite, false})
	r.Reply(ask, agent.Reply{Note: "Refused by the person"})
	r.Reply(next[agent.Ask](r), agent.Reply{Allow: true})
	r.verdict = agent.Verdict{}
	ask = next[agent.Ask](r)
	equal(t, "options", ask.Questions[0].Options, []agent.Option{{Label: "A3", Description: "Big"}, {Label: "A4", Description: "Small"}})
	r.Reply(ask, agent.Reply{Allow: true, Answers: []string{"As big as a door"}})
	next[agent.Ended](r)
	for _, text := range []string{"Refused by a hook", "A note beside a call", "Refused by the person", "As big as a door"} {
		equal(t, text, rig.Heard(text), true)
	}
	results := only[agent.CallResult](r.seen)
	equal(t, "results", []bool{results[0].Failed, results[1].Failed, results[2].Created}, []bool{true, true, true})
}

func TestAnApprovedPlanLetsEditsThrough(t *testing.T) {
	plan := agenttest.Use("Write", agenttest.Input{"file_path": "$PLAN", "content": "The plan"})
	r, _ := startReal(t, agenttest.Do(plan), agenttest.Do(agenttest.Use("ExitPlanMode", nil)), agenttest.Do(agenttest.Write("a", "a")))
	r.SetPlanning(true)
	r.say("Go ahead")
	ask := next[agent.Ask](r)
	equal(t, "ask", []any{ask.Call.Tool, ask.Text}, []any{agent.ToolPlan, "The plan"})
	r.Reply(ask, agent.Reply{Allow: true})
	next[agent.Ended](r)
	equal(t, "written", only[agent.CallResult](r.seen)[2].Created, true)
}

func TestAsksWaitSideBySideUntilAnInterruptWithdrawsThem(t *testing.T) {
	read := func(name string) agenttest.Block {
		return agenttest.Use("Read", agenttest.Input{"file_path": "$PROJECT/" + name})
	}
	r, _ := startReal(t, agenttest.Do(read("a"), read("b"), read("c")))
	r.verdict = agent.Verdict{Ask: true}
	r.say("Go ahead")
	for range 3 {
		next[agent.Ask](r)
	}
	r.Interrupt()
	equal(t, "ending", next[agent.Ended](r).Reason, agent.Interrupted)
	equal(t, "withdrawn", len(only[agent.Withdrawn](r.seen)), 3)
}

func TestBackgroundWorkCanBeStopped(t *testing.T) {
	r, _ := startReal(t, agenttest.Do(agenttest.Use("Bash", agenttest.Input{"command": "sleep 100", "run_in_background": true})))
	r.say("Go ahead")
	work := next[agent.WorkStarted](r)
	equal(t, "has a status", next[agent.CallResult](r).Exited, false)
	r.StopWork(work.ID)
	equal(t, "ended", next[agent.WorkEnded](r).ID, work.ID)
}
