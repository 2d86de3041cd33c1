package agenttest

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// Model is a Messages API on loopback that answers from a Script. It keeps no
// state between requests but their record, so it serves many CLIs at once.
type Model struct {
	URL string

	server   *httptest.Server
	mu       sync.Mutex
	script   Script
	requests []Request
}

// Serve starts a model, which the caller must close.
func Serve(script Script) *Model {
	m := &Model{script: Script{}}
	maps.Copy(m.script, script)
	m.server = httptest.NewServer(http.HandlerFunc(m.answer))
	m.URL = m.server.URL
	return m
}

// Close stops the model and cuts off any reply that is stalled.
func (m *Model) Close() {
	_ = m.server.Listener.Close() // A CLI that is cut off would otherwise connect again.
	m.server.CloseClientConnections()
	m.server.Close()
}

// Disconnect cuts off the replies that are under way, as when the computer sleeps.
func (m *Model) Disconnect() { m.server.CloseClientConnections() }

// On adds a phrase to the script, or replaces its steps.
func (m *Model) On(phrase string, steps ...Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script[phrase] = steps
}

// Requests returns the requests so far, oldest first.
func (m *Model) Requests() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Heard reports whether text has reached the model, in a system prompt, a
// message or a tool result.
func (m *Model) Heard(text string) bool {
	return slices.ContainsFunc(m.Requests(), func(r Request) bool {
		return strings.Contains(r.Text, text) || strings.Contains(r.System, text)
	})
}

func (m *Model) answer(w http.ResponseWriter, r *http.Request) {
	data, err := io.ReadAll(r.Body)
	switch {
	case err != nil || r.Method != http.MethodPost:
		http.NotFound(w, r)
		return
	case strings.HasSuffix(r.URL.Path, "/count_tokens"):
		sendJSON(w, http.StatusOK, object{"input_tokens": inputTokens})
		return
	}
	body := gjson.ParseBytes(data)
	request, messages := parseRequest(body)
	if len(request.Tools) == 0 {
		messages = nil // A side request, such as for a title, is not a turn of the script.
	}
	m.mu.Lock()
	m.requests = append(m.requests, request)
	step := m.script.pick(messages)
	m.mu.Unlock()

	if !step.resets.IsZero() {
		for name, value := range map[string]string{"status": "rejected", "reset": fmt.Sprint(step.resets.Unix()), "representative-claim": "five_hour"} {
			w.Header().Set("anthropic-ratelimit-unified-"+name, value)
		}
	}
	if step.Status != 0 {
		sendJSON(w, step.Status, object{"type": "error", "error": object{"type": step.ErrorType, "message": step.Message}})
		return
	}
	streamReply(r.Context(), w, request, step.Blocks)
}

func sendJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The CLI may have gone.
}
