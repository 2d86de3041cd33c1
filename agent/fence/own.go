package fence

import (
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/shell"
	"mvdan.cc/sh/v3/syntax"

	"tickmark/agent/trust"
)

// ownCommands tells the person's hooks and connectors from all else that comes to the wrapper.
type ownCommands struct {
	folder string

	mu sync.Mutex
	// begun is set once Claude has been sent a message. Before that, it cannot have run anything.
	begun bool
	known []ownCommand
}

// ownCommand is a script, or the words of one, and the fingerprint of what it runs in the folder.
type ownCommand struct {
	script, fingerprint string
	words               []string
}

// Know is told of the person's hooks and connectors, and returns the scripts in the folder that they run.
// It waits on the disk, and is of no use once Claude has begun.
func (f *Fence) Know(hooks []string, servers [][]string) (scripts []string) {
	for _, hook := range hooks {
		scripts = append(scripts, f.own.add(ownCommand{script: hook})...)
	}
	for _, words := range servers {
		var line strings.Builder
		for _, word := range words {
			quoted, _ := syntax.Quote(word, syntax.LangBash) // A word that cannot be quoted names no file.
			line.WriteString(quoted + " ")
		}
		scripts = append(scripts, f.own.add(ownCommand{script: line.String(), words: words})...)
	}
	return scripts
}

// Begin has to come before Claude's first message.
func (f *Fence) Begin() {
	f.own.mu.Lock()
	defer f.own.mu.Unlock()
	f.own.begun = true
}

// add returns the scripts that a command runs, or nothing if it has come too late.
func (o *ownCommands) add(command ownCommand) (scripts []string) {
	scripts, command.fingerprint = trust.Scripts(command.script, o.folder)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.begun {
		return nil
	}
	o.known = append(o.known, command)
	return scripts
}

// has reports whether a script is the person's. It no longer is once what it runs in the folder has changed.
func (o *ownCommands) has(script string, env []string) bool {
	o.mu.Lock()
	begun, known := o.begun, o.known
	o.mu.Unlock()
	if !begun {
		o.add(ownCommand{script: script})
		return true
	}
	// Claude Code fills these in before it runs a hook.
	var places []string
	for _, name := range []string{"CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", "CLAUDE_PROJECT_DIR"} {
		places = append(places, "${"+name+"}", lookUp(env, name))
	}
	fill := strings.NewReplacer(places...).Replace
	words := sync.OnceValue(func() []string {
		words, _ := shell.Fields(script, func(string) string { return "" }) // What is more than words is no connector's.
		return words
	})
	return slices.ContainsFunc(known, func(own ownCommand) bool {
		if own.script != script && fill(own.script) != script && (own.words == nil || !slices.Equal(own.words, words())) {
			return false
		}
		_, fingerprint := trust.Scripts(own.script, o.folder)
		return fingerprint == own.fingerprint
	})
}

// commandIn returns the command of Claude's that a script was made to run, or nothing if it is not such a script.
func commandIn(script string) (command string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return ""
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) == 2 && call.Args[0].Lit() == "eval" {
			if words, err := expand.Fields(nil, call.Args[1]); err == nil && len(words) == 1 {
				command = words[0]
			}
		}
		return true
	})
	return command
}
