package tracker_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
)

var seeds = flag.Int("seeds", 2, "how many random conversations to run through Claude Code")

// randomCalls makes up task calls, valid and not.
type randomCalls struct {
	*rand.Rand
	created, texts int
}

func pick[T any](r *randomCalls, from ...T) T { return from[r.IntN(len(from))] }

func (r *randomCalls) text() string {
	r.texts++
	return fmt.Sprint(pick(r, "Bake", "Crème brûlée", "写真を整理", `Say "hi", #2`, "Two\nlines"), " ", r.texts)
}

// id is mostly that of a recent task, so that calls collide, and sometimes of one yet to be made.
func (r *randomCalls) id() string { return strconv.Itoa(max(r.created+2-r.IntN(7), 1)) }

func (r *randomCalls) create() agenttest.Block {
	r.created++
	input := agenttest.Input{"subject": r.text(), "description": r.text(), pick(r, "activeForm", "active_form"): r.text()}
	switch r.IntN(12) {
	case 0:
		input = agenttest.Input{"task": input}
	case 1:
		input = agenttest.Input{pick(r, "title", "content", "subject", "description"): r.text()}
	case 2:
		r.created--
		input = agenttest.Input{"tasks": []any{input}}
	}
	return agenttest.Use("TaskCreate", input)
}

func (r *randomCalls) update() agenttest.Block {
	id := r.id()
	number, _ := strconv.Atoi(id)
	input := agenttest.Input{pick(r, "taskId", "taskId", "id", "task_id"): pick[any](r, id, id, id, id, number, "#"+id)}
	for range 1 + r.IntN(2) {
		switch r.IntN(5) {
		case 0:
			input[pick(r, "subject", "description", "activeForm", "active_form", "owner")] = pick(r, r.text(), r.text(), "")
		case 1, 2:
			input[pick(r, "addBlockedBy", "addBlocks")] = []string{r.id(), r.id()}[r.IntN(2):]
		default:
			input["status"] = pick(r, "in_progress", "in_progress", "completed", "completed", "pending", "deleted", "done")
		}
	}
	return agenttest.Use("TaskUpdate", input)
}

func (r *randomCalls) batch() agenttest.Step {
	var step agenttest.Step
	for range 1 + r.IntN(9) {
		switch n := r.IntN(20); {
		case n < 5:
			step.Blocks = append(step.Blocks, r.create())
		case n < 18:
			step.Blocks = append(step.Blocks, r.update())
		default:
			step.Blocks = append(step.Blocks, pick(r, agenttest.Use("TaskList", nil), agenttest.Use("TaskGet", agenttest.Input{"taskId": r.id()})))
		}
	}
	return step
}

func TestRandomTaskCallsLeaveOurListEqualToTheStore(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			rig := agenttest.New(t, nil)
			d, r := drive(t, rig), &randomCalls{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
			for round := 0; round < 8 && !t.Failed(); round++ {
				steps := []agenttest.Step{r.batch(), r.batch()}
				for helper := range r.IntN(3) {
					phrase := fmt.Sprintf("Helper %d of %d.", helper, round)
					rig.On(phrase, r.batch())
					steps[1].Blocks = append(steps[1].Blocks, agenttest.Use("Agent", agenttest.Input{
						"description": "Help", "prompt": phrase, "subagent_type": "general-purpose", "run_in_background": false,
					}))
				}
				prompt := fmt.Sprintf("Round %d.", round)
				rig.On(prompt, steps...)
				if sameAsStore(t, d.run(prompt), rig); t.Failed() {
					t.Logf("round %d sent %v", round, steps)
				}
			}
			if len(d.Peek().Log) < 15 {
				t.Errorf("only %d task changes were confirmed", len(d.Peek().Log))
			}
		})
	}
}

func TestNeighbouringTaskCallsTakeEffectInTheirOrder(t *testing.T) {
	t.Parallel()
	var batch []agenttest.Block
	const tasks = 12
	for n := 1; n <= tasks; n++ {
		id := strconv.Itoa(n)
		batch = append(batch, agenttest.Create("Task "+id, ""), agenttest.Update(id, "in_progress"), agenttest.Update(id, "completed"))
	}
	rig := agenttest.New(t, agenttest.Script{"Go": {agenttest.Do(batch...)}})
	job := drive(t, rig).run("Go")
	sameAsStore(t, job, rig)
	if len(job.Log) != 3*tasks {
		t.Fatalf("%d changes, want %d", len(job.Log), 3*tasks)
	}
	for i, change := range job.Log {
		want := []agent.Status{agent.Pending, agent.InProgress, agent.Completed}[i%3]
		if task := job.Task(change.Task); change.To != want || task.Subject != fmt.Sprint("Task ", i/3+1) {
			t.Fatalf("change %d makes %q %s", i, task.Subject, change.To)
		}
	}
}
