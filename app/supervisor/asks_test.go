package supervisor_test

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tickmark/agent/agenttest"
	"tickmark/app/job"
	"tickmark/tracker"
)

const standInInit = `{"type":"system","subtype":"init","session_id":"s","tools":["TaskCreate"]}`

func TestQuestionsAreAnsweredOrPassedOver(t *testing.T) {
	s := newStory(t, nil)
	question := agenttest.Scenario(t, "question").Replies["Make a poster"][:1]
	s.start(question, question)
	ask := s.asked()
	s.equal("the question", ask.Questions[0].Text, "Which size?")
	s.answer(tracker.Answered{ID: ask.ID, Allowed: true, Answers: []string{"As big as a door"}})
	s.deny()
	s.ends(tracker.Done)
	s.heard("As big as a door")
	s.heard("chose not to answer")
}

func TestOfThreeAsksOneIsWithdrawn(t *testing.T) {
	s := newStory(t, nil)
	ask := func(id string) string {
		return fmt.Sprintf(`{"type":"control_request","request_id":%[1]q,"request":{"subtype":"can_use_tool",`+
			`"tool_name":"WebFetch","tool_use_id":"call-%[1]s","input":{"url":"https://example.com"}}}`, id)
	}
	standIn := agenttest.StandIn(t, agenttest.Await("Request number"),
		agenttest.Print(standInInit, ask("one"), ask("two"), ask("three"), `{"type":"control_cancel_request","request_id":"two"}`))
	s.app.Claude.Use(standIn)
	s.start()
	s.until("two remain", func(v *job.View) bool { return len(v.Asks) == 2 && v.Asks[1].ID == "three" })
	s.job.Answer(tracker.Answered{ID: "two", Allowed: true})
	s.job.Answer(tracker.Answered{ID: "one"})
	s.job.Answer(tracker.Answered{ID: "one", Allowed: true})
	s.answer(tracker.Answered{ID: "three", Allowed: true})
	s.stop()
	var answers []string
	for line := range strings.Lines(agenttest.StandInInput(t, standIn)) {
		if reply := gjson.Get(line, "response"); reply.Exists() {
			answers = append(answers, reply.Get("request_id").Str+" "+reply.Get("response.behavior").Str)
		}
	}
	s.equal("answers", answers, []string{"one deny", "three allow"})
}

func TestAnAskAfterTheFirstResult(t *testing.T) {
	s := newStory(t, files{"make.sh": "touch made"}, inMode(tracker.AskAlways))
	s.start(background(s.awaitSignal()), say("It is running."), shell("sh make.sh"))
	s.allow()
	s.until("Claude has replied", func(v *job.View) bool { return v.Replied })
	s.signal()
	s.equal("the late ask", s.asked().Call.Command, "sh make.sh")
	s.allow()
	s.lists(s.ends(tracker.Done).All, "added made")
}

// actAsServer is a connected server whose one tool asks the person for input.
func TestAProgramThatIsAConnectorCanAskForInput(t *testing.T) {
	s := newStory(t, nil)
	self, err := os.Executable()
	s.must(err)
	agenttest.WriteFiles(t, s.Home, files{".claude.json": fmt.Sprintf(`{"mcpServers": {"shop": {"command": %q, "args": ["server"]}}}`, self)})
	s.start(do(agenttest.Use("mcp__shop__order", nil)))
	s.equal("risk", s.asked().Consequence.Risk, tracker.RiskBeyond)
	s.allow()
	s.equal("the form", []string{s.asked().Connector, s.asked().Text}, []string{"shop", "How many buns?"})
	s.deny()
	s.ends(tracker.Done)
	s.heard("The answer was decline")
}

func actAsServer([]string) error {
	respond := func(id, result string) { fmt.Printf(`{"jsonrpc":"2.0","id":%s,"result":%s}`+"\n", id, result) }
	var call string
	input := bufio.NewScanner(os.Stdin)
	for input.Scan() {
		message := gjson.Parse(input.Text())
		switch id := message.Get("id").Raw; message.Get("method").Str {
		case "initialize":
			respond(id, `{"protocolVersion":`+message.Get("params.protocolVersion").Raw+`,"capabilities":{"tools":{}},"serverInfo":{"name":"shop","version":"1"}}`)
		case "tools/list":
			respond(id, `{"tools":[{"name":"order","inputSchema":{"type":"object"}}]}`)
		case "tools/call":
			call = id
			fmt.Println(`{"jsonrpc":"2.0","id":"q","method":"elicitation/create","params":{"message":"How many buns?","requestedSchema":{"type":"object","properties":{}}}}`)
		case "":
			respond(call, `{"content":[{"type":"text","text":"The answer was `+message.Get("result.action").Str+`"}]}`)
		default:
			if id != "" {
				fmt.Printf(`{"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":"No such method"}}`+"\n", id)
			}
		}
	}
	return input.Err()
}
