package apptest_test

import (
	"testing"

	"tickmark/agent/agenttest"
)

var (
	do, say, use   = agenttest.Do, agenttest.Say, agenttest.Use
	create, update = agenttest.Create, agenttest.Update
	write, shell   = agenttest.Write, agenttest.Shell
	wait           = agenttest.Wait
)

type (
	script = agenttest.Script
	input  = agenttest.Input
	files  = map[string]string
)

func TestMain(m *testing.M) { agenttest.Main(m) }

func start(id string) agenttest.Block  { return update(id, "in_progress") }
func finish(id string) agenttest.Block { return update(id, "completed") }

// never is a gate that holds the model for as long as a test lasts.
var never = make(chan struct{})

// tidying writes in its first task, then deletes, moves and overwrites by shell in its second.
var tidying = script{"Tidy up": {
	do(create("Write the index", "Writing the index"), create("Clear out", "Clearing out")),
	do(start("1"), write("index.txt", "an index\n"), finish("1")),
	do(start("2"), shell("rm -rf photos && mv notes.txt diary.txt && echo new > prices.txt", "Clear out the folder"), finish("2")),
	do(say("All tidy.")),
}}

func untidy() files {
	return files{"photos/cake.jpg": "cake", "photos/bread.jpg": "bread", "notes.txt": "notes\r\n", "prices.txt": "old\n"}
}

func afterFirstTask() files {
	state := untidy()
	state["index.txt"] = "an index\n"
	return state
}

func tidied() files {
	return files{"index.txt": "an index\n", "diary.txt": "notes\r\n", "prices.txt": "new\n"}
}
