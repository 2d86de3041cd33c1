package agent

import "github.com/tidwall/gjson"

// Withdrawn says that an Ask or a Hook needs no answer any more.
type Withdrawn struct {
	ID string `json:"id"`
}

// unanswerable is a request that the session turns down by itself.
type unanswerable struct {
	id          string
	elicitation bool
}

func (Withdrawn) Kind() string { return "withdrawn" }

func (unanswerable) Kind() string { return "unanswerable" }

func (d *decoder) request(id string, request gjson.Result) {
	switch request.Get("subtype").Str {
	case "can_use_tool":
		ask := readAsk(id, request)
		ask.Setting = d.settings[ask.Call.ID]
		d.emit(ask)
	case "hook_callback":
		d.hook(id, request.Get("input"))
	case "mcp_message":
		d.emit(readToolMessage(id, request.Get("message")))
	case "elicitation":
		if form, ok := readForm(id, request); ok {
			d.emit(form)
			return
		}
		d.emit(unanswerable{id: id, elicitation: true})
		d.emit(InputDeclined{Server: field(request, "mcp_server_name"), Message: excerpt(request.Get("message").Str, maxOutput)})
	default:
		d.emit(unanswerable{id: id})
	}
}
