package agenttest

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestScriptPicksByNewestPhraseAndRepliesSince(t *testing.T) {
	script := Script{"tea": {Do(Say("tea 0")), Do(Say("tea 1"))}, "tea cake": {Do(Say("cake 0"))}, "jam": {Do(Say("jam 0"))}}
	model := message{fromModel: true}
	for want, messages := range map[string][]message{
		"OK.":    {{text: "coffee"}},
		"tea 0":  {{text: "jam, then tea"}},
		"tea 1":  {{text: "tea"}, model, {}},
		"cake 0": {{text: "tea cake"}},
		"jam 0":  {{text: "tea"}, model, {text: "jam"}},
		"Done.":  {{text: "jam"}, model, {}},
	} {
		if got := script.pick(messages).Blocks[0].Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWaitStallsUntilTheGateOrTheModelCloses(t *testing.T) {
	for _, opened := range []bool{true, false} {
		gate := make(chan struct{})
		model := Serve(Script{"go": {Do(Say("before"), Wait(gate), Say("after"))}})
		response, err := http.Post(model.URL+"/v1/messages", "application/json",
			strings.NewReader(`{"tools": [{"name": "Bash"}], "messages": [{"role": "user", "content": "go"}]}`))
		if err != nil {
			t.Fatal(err)
		}
		events := bufio.NewReader(response.Body)
		if lineHolding(events, "before") == "" {
			t.Error("the words before the gate did not arrive")
		}
		if opened {
			close(gate)
		} else {
			model.Close()
		}
		if rest, _ := io.ReadAll(events); strings.Contains(string(rest), "after") != opened {
			t.Errorf("gate opened: %v, but the rest was %s", opened, rest)
		}
		response.Body.Close()
		model.Close()
	}
}
