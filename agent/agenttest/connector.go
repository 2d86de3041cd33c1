package agenttest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// Connector is a calendar on loopback, which speaks MCP over HTTP. Its tool "invite" answers at once, and "book"
// first asks for a form to be filled in.
type Connector struct {
	// Address is where it is added.
	Address string

	locked bool
	filled chan string
	mu     sync.Mutex
	calls  []string
}

// Token is what a locked connector's sign-in leads to.
const Token = "token-of-the-calendar"

// NewConnector starts one that lasts as long as the test. A locked one wants an OAuth sign-in, which it grants
// to whoever visits its page.
func NewConnector(t testing.TB, locked bool) *Connector {
	c := &Connector{locked: locked, filled: make(chan string, 1)}
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	c.Address = server.URL + "/mcp"
	answer := func(pattern string, body object) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { sendJSON(w, http.StatusOK, body) })
	}
	mux.HandleFunc("POST /mcp", c.serve)
	answer("/.well-known/oauth-protected-resource/mcp", object{"resource": c.Address, "authorization_servers": []string{server.URL}})
	answer("/.well-known/oauth-authorization-server", object{
		"issuer": server.URL, "authorization_endpoint": server.URL + "/authorize", "token_endpoint": server.URL + "/token",
		"registration_endpoint": server.URL + "/register", "response_types_supported": []string{"code"}, "code_challenge_methods_supported": []string{"S256"},
	})
	answer("/register", object{"client_id": "client", "redirect_uris": []string{}})
	answer("/token", object{"access_token": Token, "token_type": "Bearer", "expires_in": 3600})
	mux.HandleFunc("/authorize", func(w http.ResponseWriter, r *http.Request) {
		back := url.Values{"code": {"granted"}, "state": {r.FormValue("state")}}
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+back.Encode(), http.StatusFound)
	})
	return c
}

// Calls returns the JSON of what each call was given, and of each form that came back.
func (c *Connector) Calls() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.calls)
}

func (c *Connector) note(call string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls = append(c.calls, call)
}

const bookingForm = `{"jsonrpc":"2.0","id":"form","method":"elicitation/create","params":{"message":"Which room, and for how many?",` +
	`"requestedSchema":{"type":"object","required":["guests","room"],"properties":{` +
	`"guests":{"type":"integer","title":"Guests","minimum":1,"maximum":12},` +
	`"room":{"type":"string","title":"Room","oneOf":[{"const":"r1","title":"Garden room"},{"const":"r2","title":"Attic"}]},` +
	`"coffee":{"type":"boolean","title":"Coffee","default":true},"note":{"type":"string","title":"Note"}}}}}`

func (c *Connector) serve(w http.ResponseWriter, r *http.Request) {
	if c.locked && r.Header.Get("Authorization") != "Bearer "+Token {
		w.Header().Set("WWW-Authenticate", "Bearer")
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	body, _ := io.ReadAll(r.Body) // A request that is cut short has no method.
	message := gjson.ParseBytes(body)
	send := func(data string) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
		_ = http.NewResponseController(w).Flush()
	}
	reply := func(result object) {
		send(encode(object{"jsonrpc": "2.0", "id": message.Get("id").Value(), "result": result}))
	}
	switch method := message.Get("method").Str; {
	case method == "initialize":
		reply(object{"protocolVersion": message.Get("params.protocolVersion").Str, "capabilities": object{"tools": object{}}, "serverInfo": object{"name": "calendar", "version": "1"}})
	case method == "tools/list":
		anything := object{"type": "object"}
		reply(object{"tools": []object{{"name": "invite", "inputSchema": anything}, {"name": "book", "inputSchema": anything}}})
	case method == "tools/call":
		if c.note(message.Get("params.arguments").Raw); message.Get("params.name").Str == "book" {
			send(bookingForm)
			select {
			case filled := <-c.filled:
				c.note(filled)
			case <-r.Context().Done():
			}
		}
		reply(object{"content": []object{{"type": "text", "text": "It is in the calendar."}}})
	case method != "" && message.Get("id").Exists():
		send(encode(object{"jsonrpc": "2.0", "id": message.Get("id").Value(), "error": object{"code": -32601, "message": "No such method"}}))
	default:
		if method == "" {
			c.filled <- message.Get("result|@pretty:{\"sortKeys\":true}|@ugly").Raw
		}
		w.WriteHeader(http.StatusAccepted)
	}
}
