package agent

import "github.com/tidwall/gjson"

// Survey is what Claude Code would bring to a job, as it reports that itself.
type Survey struct {
	Connectors []Connector
	// Instructions lists the files that it reads at the start, and Memories the notes that Claude has kept.
	Instructions, Memories []string
	// Link is the page of a sign-in. If it is Remote, Claude Code does not hear how that ends.
	Link    string
	Remote  bool
	Failure string
}

func (Survey) Kind() string { return "survey" }

// surveyRequest starts the id of each request that a Survey answers.
const surveyRequest = "tickmark-survey-"

// RequestConnectors asks for a Survey that has those.
func (s *Session) RequestConnectors() { s.controlAs(surveyRequest, object{"subtype": "mcp_status"}) }

// RequestMemory asks for a Survey that has the files.
func (s *Session) RequestMemory() { s.controlAs(surveyRequest, object{"subtype": "get_memory_dialog"}) }

// RequestSignIn starts Claude Code's own sign-in to a connector, and asks for a Survey that has its page.
func (s *Session) RequestSignIn(name string) {
	s.controlAs(surveyRequest, object{"subtype": "mcp_authenticate", "serverName": name})
}

// Reconnect has a connector tried again.
func (s *Session) Reconnect(name string) {
	s.control(object{"subtype": "mcp_reconnect", "serverName": name})
}

func readSurvey(reply gjson.Result, failure string) Survey {
	return Survey{
		Connectors:   readConnectors(reply.Get("mcpServers")),
		Instructions: fields(reply.Get("files.#(exists==true)#.path")), Memories: fields(reply.Get("memories.#.path")),
		Link: field(reply, "authUrl"), Remote: reply.Get("callbackExpected").Type == gjson.False, Failure: failure,
	}
}
