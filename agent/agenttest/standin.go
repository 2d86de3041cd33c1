package agenttest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// A stand-in is the test binary under another name, with these files beside it.
// They take the place of variables, which the product may filter out.
const (
	actsSuffix  = ".acts.json"
	inputSuffix = ".input.jsonl"
)

// Act is one thing that a stand-in does.
type Act struct {
	Verb       verb
	Text, Tail string
	Number     int
}

type verb int

const (
	printText verb = iota
	printHuge
	complain
	floodStderr
	awaitInput
	freeze
	exit
	skipInitialize
)

// Print writes each line to standard output.
func Print(lines ...string) Act {
	act := Act{Verb: printText}
	for _, line := range lines {
		act.Text += line + "\n"
	}
	return act
}

// PrintHuge writes one line: the head, size letters, and the tail.
func PrintHuge(head string, size int, tail string) Act {
	return Act{Verb: printHuge, Text: head, Number: size, Tail: tail}
}

// Stderr writes a line to standard error.
func Stderr(line string) Act { return Act{Verb: complain, Text: line} }

// FloodStderr writes about size bytes of noise to standard error.
func FloodStderr(size int) Act { return Act{Verb: floodStderr, Number: size} }

// Await reads input up to the next line that holds text. The stand-in exits if
// its input ends first.
func Await(text string) Act { return Act{Verb: awaitInput, Text: text} }

// Freeze stops reading and writing until the process is killed. A stand-in
// whose script holds it ignores SIGTERM from the start.
func Freeze() Act { return Act{Verb: freeze} }

// Exit ends the process with a code.
func Exit(code int) Act { return Act{Verb: exit, Number: code} }

// SkipInitialize leaves the initialize request unanswered.
func SkipInitialize() Act { return Act{Verb: skipInitialize} }

// hooked keeps a stand-in from running the package's tests, itself among them.
var hooked bool

// Main is the TestMain of a package that uses StandIn.
func Main(m *testing.M) {
	ActIfStandIn()
	os.Exit(m.Run())
}

// ActIfStandIn is for a TestMain that does more than Main, and comes first in
// it. It does not return if this process is a stand-in.
func ActIfStandIn() {
	hooked = true
	self, err := os.Executable()
	if err != nil {
		return
	}
	if acts, err := os.ReadFile(self + actsSuffix); err == nil {
		os.Exit(perform(acts, self+inputSuffix))
	}
}

// StandIn returns the path of a program that passes for a signed-in Claude Code.
// Each run answers initialize, performs the acts in order, and then reads its
// input to the end.
func StandIn(t testing.TB, script ...Act) (path string) {
	t.Helper()
	if !hooked {
		t.Fatal("StandIn needs this in the package: func TestMain(m *testing.M) { agenttest.Main(m) }")
	}
	path = filepath.Join(t.TempDir(), "claude")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if err := errors.Join(cloneSelf(path), os.WriteFile(path+actsSuffix, []byte(encode(script)), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// StandInInput returns all that the stand-in at path has read so far.
func StandInInput(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path + inputSuffix)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return string(data)
}

func cloneSelf(path string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// Windows could not remove a link to the test binary while the tests run.
	if runtime.GOOS != "windows" && os.Link(self, path) == nil {
		return nil
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	return os.WriteFile(path, program, 0o700)
}
