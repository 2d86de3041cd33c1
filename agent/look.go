package agent

import (
	"cmp"
	"encoding/base64"
	"encoding/json"

	"github.com/tidwall/gjson"

	"tickmark/agent/fence/limits"
)

// Tickmark serves Claude one tool of its own, over the control channel. It counts as a read.
const (
	ownServer = "tickmark"
	lookName  = "read_document"
	lookTool  = connectorPrefix + ownServer + "__" + lookName
)

const lookDescription = `Read a workbook (.xlsx, .csv), a Word or PowerPoint file, a PDF or a picture (HEIC too) in the working folder, ` +
	`or one that the person attached. A workbook comes as rows, with its formulas and their results. A PDF comes as the words and a ` +
	`picture of one page. It changes nothing, and needs no other program. Use it to check what you have made, too.`

// Look is Claude's wish to see a page of a file. It waits for Session.Show.
type Look struct {
	ID, Path string
	// Page counts from 1.
	Page int
	// Unreadable matches the files that the person's rules keep from Claude.
	Unreadable limits.Patterns

	message json.RawMessage
}

// Sight is the answer to a Look. If it Failed, its text says why.
type Sight struct {
	Text   string
	JPEG   []byte
	Failed bool
}

// toolMessage is a request to the server of that tool.
type toolMessage struct {
	Look
	method, version string
}

func (Look) Kind() string { return "look" }

func readToolMessage(id string, message gjson.Result) toolMessage {
	arguments := message.Get("params.arguments")
	return toolMessage{
		Look{ID: id, Path: field(arguments, "file_path"), Page: max(int(arguments.Get("page").Int()), 1), message: json.RawMessage(cmp.Or(message.Get("id").Raw, "0"))},
		field(message, "method"), field(message, "params.protocolVersion"),
	}
}

func (s *Session) serveTool(m toolMessage) {
	switch m.method {
	case "initialize":
		s.answerTool(m.Look, object{"protocolVersion": m.version, "capabilities": object{"tools": object{}}, "serverInfo": object{"name": ownServer, "version": "1"}})
	case "tools/list":
		s.answerTool(m.Look, object{"tools": []object{{
			"name": lookName, "description": lookDescription, "annotations": object{"readOnlyHint": true},
			"inputSchema": object{"type": "object", "required": []string{"file_path"}, "properties": object{
				"file_path": object{"type": "string"},
				"page":      object{"type": "integer", "description": "From 1. Each answer says how many there are."},
			}},
		}}})
	case "tools/call":
		m.Unreadable = s.unreadable
		s.events <- m.Look
	default:
		s.answerTool(m.Look, object{})
	}
}

// Show answers a look.
func (s *Session) Show(look Look, sight Sight) {
	content := []object{{"type": "text", "text": sight.Text}}
	if sight.JPEG != nil {
		content = append(content, object{"type": "image", "mimeType": "image/jpeg", "data": base64.StdEncoding.EncodeToString(sight.JPEG)})
	}
	s.answerTool(look, object{"content": content, "isError": sight.Failed})
}

func (s *Session) answerTool(to Look, result object) {
	s.respond(to.ID, object{"mcp_response": object{"jsonrpc": "2.0", "id": to.message, "result": result}})
}
