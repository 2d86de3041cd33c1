package agenttest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

const standInVersion = "2.1.358"

// freezeLimit keeps a failed test from leaving a process behind for good.
const freezeLimit = 2 * time.Minute

// perform is the life of a stand-in process. It returns the exit code.
func perform(script []byte, inputPath string) int {
	switch strings.Join(os.Args[1:min(3, len(os.Args))], " ") {
	case "--version":
		fmt.Println(standInVersion, "(Claude Code)")
		return 0
	case "auth status":
		fmt.Println(`{"loggedIn": true, "authMethod": "api_key", "apiProvider": "firstParty"}`)
		return 0
	}
	var acts []Act
	record, err := os.OpenFile(inputPath, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err == nil {
		defer record.Close()
		err = json.Unmarshal(script, &acts)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "stand-in:", err)
		return 1
	}
	if slices.Contains(acts, Freeze()) {
		signal.Ignore(syscall.SIGTERM, os.Interrupt)
	}
	input := bufio.NewReader(io.TeeReader(os.Stdin, record))
	if !slices.Contains(acts, SkipInitialize()) {
		answerInitialize(input)
	}
	for _, act := range acts {
		if !act.do(input) {
			return act.Number
		}
	}
	_, _ = io.Copy(io.Discard, input)
	return 0
}

// do reports whether the stand-in goes on after the act.
func (a Act) do(input *bufio.Reader) bool {
	switch a.Verb {
	case printText:
		fmt.Print(a.Text)
	case printHuge:
		fmt.Print(a.Text)
		repeat(os.Stdout, "x", a.Number)
		fmt.Println(a.Tail)
	case complain:
		fmt.Fprintln(os.Stderr, a.Text)
	case floodStderr:
		repeat(os.Stderr, "noise from the stand-in\n", a.Number)
		fmt.Fprintln(os.Stderr)
	case awaitInput:
		return lineHolding(input, a.Text) != ""
	case freeze:
		time.Sleep(freezeLimit)
		return false
	case exit:
		return false
	case skipInitialize:
	}
	return true
}

func answerInitialize(input *bufio.Reader) {
	respond(lineHolding(input, `"initialize"`), object{"claude_code_version": standInVersion, "models": []object{}, "account": object{}})
}

func respond(request string, response object) {
	id := gjson.Get(request, "request_id").String()
	fmt.Println(encode(object{"type": "control_response", "response": object{"subtype": "success", "request_id": id, "response": response}}))
}

// lineHolding returns the next line that holds text, or "" if the input ends first.
func lineHolding(input *bufio.Reader, text string) string {
	for {
		line, err := input.ReadString('\n')
		if strings.Contains(line, `"list_permission_rules"`) {
			respond(line, object{"state": object{"rules": []object{}}})
		} else if strings.Contains(line, `"tickmark-setup-`) {
			respond(line, object{})
		}
		if strings.Contains(line, text) {
			return line
		}
		if err != nil {
			return ""
		}
	}
}

func repeat(w io.Writer, unit string, size int) {
	chunk := strings.Repeat(unit, 1<<16)
	for ; size > 0; size -= len(chunk) {
		_, _ = io.WriteString(w, chunk[:min(size, len(chunk))])
	}
}
