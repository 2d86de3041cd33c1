package command

import (
	"slices"
	"strings"
)

// toolName gives a program's name without its version and its Windows extension.
func toolName(name string) string {
	name = strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
	if hasAnyPrefix(name, "python pip") {
		return strings.TrimRight(name, digits+".")
	}
	return name
}

func isInterpreter(tool string) bool {
	return among(tool, "python py node ruby perl php lua Rscript osascript tsx ts-node swift")
}

// script records a program whose work is decided by the given files.
func (c *collector) script(name string, s state, files ...word) {
	found := c.locate(s, files)
	e := Effect{Kind: Program, Names: []string{name}}
	e.Opaque = found.Unknown || found.Glob || len(found.Paths) == 0 ||
		slices.ContainsFunc(found.Paths, func(p string) bool { return hasAnyPrefix(p, "/dev/ /proc/") })
	if !found.Glob {
		e.Scripts = found.Paths
	}
	c.add(e)
}

// program records a tool whose work on files is not followed. It serves both dialects. If the
// tool was named by a path, that is self.
func (c *collector) program(name string, args []word, s state, self ...word) {
	tool := toolName(name)
	if len(self) == 0 && (tool == "pip" || tool == "python" && len(args) > 1 && args[0] == "-m" && args[1] == "pip") {
		c.manner.Python = "pip"
	} else if len(self) == 0 && tool == "python" && c.manner.Python == "" {
		c.manner.Python = tool
	}
	switch {
	case tool == "git":
		c.git(args, s)
	case c.install(tool, args, s):
		if len(self) > 0 {
			c.script(name, s, self...)
		}
	case isInterpreter(tool):
		c.interpreter(name, args, s, self)
	case among(tool, "npm pnpm yarn bun"):
		c.packageScript(name, args, s)
	case tool == "make":
		c.make(args, s)
	case among(tool, "ssh scp sftp ftp nc telnet ping dig nslookup"):
		c.reach()
		c.opaque(name)
	default:
		c.add(Effect{Kind: Program, Names: []string{name}, Opaque: runsItsArguments(tool)})
	}
}

// runsItsArguments is true of tools that can be told to run any code or any other program.
func runsItsArguments(tool string) bool {
	return among(strings.ToLower(tool), "awk gawk mawk tar zip rsync npx pnpx bunx uv uvx pipx poetry deno go cargo docker env command exec "+
		"time timeout nice nohup watch parallel setsid stdbuf su sudo test [ printf sqlite3 open xdg-open start "+
		"sh bash zsh dash fish ksh cmd powershell pwsh wsl find sed xargs curl wget busybox")
}

func (c *collector) interpreter(name string, args []word, s state, self []word) {
	if len(args) == 1 && among(string(args[0]), "--version -V") {
		if len(self) == 0 {
			c.add(Effect{Kind: Program, Names: []string{name}})
		} else {
			c.script(name, s, self...)
		}
		return
	}
	o := leadingOptions(args, "uB3", "")
	if !o.understood() || len(o.operands) == 0 || o.operands[0] == "-" {
		c.opaque(name)
		return
	}
	c.script(name, s, append(self, o.operands[0])...)
}

func (c *collector) packageScript(name string, args []word, s state) {
	own := args
	if end := slices.Index(args, "--"); end >= 0 {
		own = args[:end]
	}
	o := parseOptions(own, "s", "silent if-present")
	// Bun's run also takes a file, and all but npm's fall back to any installed program.
	if !o.understood() || len(o.operands) == 0 || !among(string(o.operands[0]), "run run-script test t start build lint dev") ||
		toolName(name) != "npm" && len(o.operands) > 1 && (len(o.operands) > 2 || o.operands[1].has("./")) {
		c.opaque(name)
		return
	}
	c.script(name, s, "package.json")
}

func (c *collector) make(args []word, s state) {
	o := parseOptions(args, "Bksj?C:f:", "directory= file= jobs silent")
	if !o.understood() || slices.ContainsFunc(o.operands, func(a word) bool { return a.has("=") }) {
		c.opaque("make")
		return
	}
	for _, dir := range o.values("C directory") {
		s = c.enterReal(s, dir)
	}
	files := o.values("f file")
	if len(files) == 0 {
		files = []word{"Makefile", "makefile", "GNUmakefile"}
	}
	c.script("make", s, files...)
}

// byPath records a program that is named by its path, and so may be anything whatever its name.
func (c *collector) byPath(args []word, s state) {
	name := word(strings.ReplaceAll(string(args[0]), `\`, "/")).base().String()
	if tool := toolName(name); isInterpreter(tool) || tool == "pip" {
		// The tools of a virtual environment are called this way.
		c.program(name, args[1:], s, args[0])
		return
	}
	if among(name, "sh bash zsh dash env") {
		c.opaque(name)
		return
	}
	c.script(name, s, args[0])
}
