package supervisor_test

import (
	"slices"
	"strconv"
	"sync/atomic"

	"tickmark/agent/agenttest"
	"tickmark/app/message"
)

// reply is some of the model's turns, in order.
type reply = []agenttest.Step

// prompts numbers messages, so that each picks its own replies.
var prompts atomic.Int64

var goOn = message.Message{Text: "Go on"}

const thought = "Let me think."

func do(blocks ...agenttest.Block) reply { return reply{agenttest.Do(blocks...)} }
func say(text string) reply              { return do(agenttest.Say(text)) }
func write(name, content string) reply   { return do(agenttest.Write(name, content)) }
func shell(command string) reply         { return do(agenttest.Shell(command, "Do it")) }
func mark(id int, status string) reply   { return do(agenttest.Update(strconv.Itoa(id), status)) }

func read(path string) reply { return do(agenttest.Use("Read", agenttest.Input{"file_path": path})) }

func background(command string) reply {
	return do(agenttest.Use("Bash", agenttest.Input{"command": command, "run_in_background": true}))
}

func unfenced(command string) reply {
	return do(agenttest.Use("Bash", agenttest.Input{"command": command, "dangerouslyDisableSandbox": true}))
}

// plan creates tasks with ids in the order given.
func plan(subjects ...string) reply {
	var steps reply
	for _, subject := range subjects {
		steps = append(steps, agenttest.Do(agenttest.Create(subject, "")))
	}
	return steps
}

// task does some work between marking a task as begun and as done.
func task(id int, work ...reply) reply {
	return slices.Concat(mark(id, "in_progress"), slices.Concat(work...), mark(id, "completed"))
}

// think holds the model in mid-reply until the gate closes. It then goes on with next.
func think(gate chan struct{}, next reply) reply {
	first := slices.Concat([]agenttest.Block{agenttest.Say(thought), agenttest.Wait(gate)}, next[0].Blocks)
	return slices.Concat(do(first...), next[1:])
}
