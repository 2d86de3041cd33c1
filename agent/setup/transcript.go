package setup

import (
	"regexp"
	"strings"
	"sync"
)

const (
	keptLines   = 8
	longestLine = 4096
)

// terminalCodes matches colours, cursor moves, links and stray control characters.
var terminalCodes = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(\x07|\x1b\\)|[\x00-\x08\x0b-\x1f\x7f]`)

// transcript turns a program's output into plain lines and keeps the last few.
type transcript struct {
	onLine func(string) // It may be nil, and is called for one line at a time.

	mu   sync.Mutex
	last []string
}

// stream returns a writer for one of the program's outputs.
func (t *transcript) stream() *lineWriter { return &lineWriter{transcript: t} }

func (t *transcript) add(raw []byte) {
	line := strings.TrimSpace(terminalCodes.ReplaceAllString(strings.ToValidUTF8(string(raw), "\uFFFD"), ""))
	if line == "" {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = append(t.last[max(0, len(t.last)-keptLines+1):], line)
	if t.onLine != nil {
		t.onLine(line)
	}
}

func (t *transcript) lastWords() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Join(t.last, "\n")
}

// lineWriter ends a line at a carriage return too, as progress bars do.
type lineWriter struct {
	transcript *transcript
	line       []byte
}

func (w *lineWriter) Write(data []byte) (int, error) {
	for _, b := range data {
		if b == '\n' || b == '\r' {
			w.flush()
		} else if len(w.line) < longestLine {
			w.line = append(w.line, b)
		}
	}
	return len(data), nil
}

func (w *lineWriter) flush() {
	w.transcript.add(w.line)
	w.line = w.line[:0]
}
