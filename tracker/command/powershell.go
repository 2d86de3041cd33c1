package command

import (
	"path"
	"slices"
	"strings"
)

// psWalker follows a PowerShell command.
type psWalker struct{ *collector }

// A cmdlet is described by its parameters, in lower case. Those in positional may go unnamed.
type cmdlet struct {
	kind                        Kind
	positional, named, switches string
}

// cmdletNamed gives the full name and the parameters of a cmdlet that is understood.
func cmdletNamed(name string) (string, cmdlet) {
	const filters = "literalpath filter include exclude"
	switch name {
	case "get-childitem", "gci", "ls", "dir":
		return "get-childitem", cmdlet{Read, "path filter", filters + " depth", "recurse force file directory name hidden"}
	case "get-content", "gc", "cat", "type":
		return "get-content", cmdlet{Read, "path", "literalpath totalcount head tail encoding", "raw"}
	case "get-item", "gi", "test-path", "resolve-path", "get-filehash", "import-csv":
		return name, cmdlet{Read, "path", "literalpath pathtype algorithm delimiter encoding", "force"}
	case "select-string", "sls":
		return "select-string", cmdlet{Read, "pattern path", "literalpath context", "simplematch casesensitive list notmatch"}
	case "remove-item", "ri", "rm", "del", "erase", "rd", "rmdir":
		return "remove-item", cmdlet{Delete, "path", filters, "recurse force"}
	case "move-item", "mi", "mv", "move":
		return "move-item", cmdlet{Move, "path destination", filters, "force"}
	case "rename-item", "rni", "ren":
		return "rename-item", cmdlet{Move, "path newname", "literalpath", "force"}
	case "copy-item", "cpi", "cp", "copy":
		return "copy-item", cmdlet{Write, "path destination", filters, "recurse force"}
	case "new-item", "ni", "mkdir", "md":
		return "new-item", cmdlet{Write, "path", "itemtype name value", "force"}
	case "set-content", "add-content", "ac", "clear-content":
		return "set-content", cmdlet{Write, "path value", "literalpath encoding", "force nonewline"}
	case "out-file", "export-csv":
		return "out-file", cmdlet{Write, "path", "filepath literalpath encoding", "append force nonewline notypeinformation"}
	case "set-location", "sl", "cd", "chdir":
		return "set-location", cmdlet{positional: "path", named: "literalpath"}
	case "invoke-webrequest", "iwr", "invoke-restmethod", "irm":
		return "invoke-webrequest", cmdlet{Network, "uri", "outfile method timeoutsec", "usebasicparsing"}
	}
	return "", cmdlet{}
}

// psInert lists cmdlets that only shape or print what they are given.
const psInert = "write-output write-host echo get-location pwd get-date start-sleep select-object select sort-object " +
	"measure-object measure group-object where-object format-table ft format-list fl out-string out-null convertto-json convertfrom-json"

func (w *psWalker) powerShell(src string, s state) {
	list, ok := parsePowerShell(src)
	if !ok {
		w.opaque("")
	}
	out := either(s)
	for _, c := range list {
		if !w.spend(1) {
			return
		}
		switch c.after {
		case "&&":
			next := w.run(c, out.ok)
			out = outcome{next.ok, out.failed.merge(next.failed)}
		default:
			out = w.run(c, out.merged())
		}
	}
}

func (w *psWalker) run(c psCommand, s state) outcome {
	w.touch(s, Write, w.psPaths(c.outputs, true)...)
	args := c.words()
	typed := args[0].String()
	name := strings.ToLower(typed)
	full, spec := cmdletNamed(name)
	switch {
	case c.args[0].quoted || !args[0].literal() || !strings.ContainsAny(typed[:1], letters+".") || name == ".":
		w.opaque("")
	case among(name, psInert):
		return either(s)
	case full != "":
		if params, ok := bind(spec, c.args[1:]); ok {
			return w.cmdlet(full, spec.kind, params, c.after == "|", s)
		}
		w.opaque(typed)
	case among(name, "install-module install-package"):
		w.add(Effect{Kind: Install, Names: operandNames(args[1:min(3, len(args))])})
		return either(s)
	case args[0].has(`/\`):
		args[0] = w.psPaths(args[:1], false)[0]
		if w.byPath(args, s); !strings.HasSuffix(name, ".ps1") {
			return either(s)
		}
	case strings.Contains(name, "-") || among(name, "iex icm ii saps sal nal ipmo si sc sv set foreach pushd popd"):
		w.opaque(typed)
	default:
		w.program(name, args[1:], s)
		return either(s)
	}
	// What was not understood runs inside the shell, and may have moved it or renamed a cmdlet.
	w.altered = true
	return either(lost())
}

// bind gives each parameter its values. It fails on a parameter that is not listed in full.
func bind(spec cmdlet, args []psArg) (map[string][]word, bool) {
	params := map[string][]word{}
	var unnamed []psArg
	for i := 0; i < len(args); i++ {
		name, dashed := strings.CutPrefix(strings.ToLower(string(args[i].items[0])), "-")
		switch {
		case !dashed || args[i].quoted:
			unnamed = append(unnamed, args[i])
		case len(args[i].items) > 1:
			return nil, false
		case among(name, spec.switches+" confirm verbose"):
			params[name] = []word{""}
		case among(name, spec.positional+" "+spec.named+" erroraction") && i+1 < len(args):
			i++
			params[strings.Replace(name, "filepath", "path", 1)] = args[i].items
		default:
			return nil, false
		}
	}
	for name := range strings.FieldsSeq(spec.positional) {
		if taken := params[name] != nil || name == "path" && params["literalpath"] != nil; !taken && len(unnamed) > 0 {
			params[name], unnamed = unnamed[0].items, unnamed[1:]
		}
	}
	links := slices.ContainsFunc(params["itemtype"], func(a word) bool { return !among(strings.ToLower(string(a)), "file directory") })
	return params, len(unnamed) == 0 && !links
}

func (w *psWalker) cmdlet(name string, kind Kind, params map[string][]word, piped bool, s state) outcome {
	files := append(w.psPaths(params["path"], true), w.psPaths(params["literalpath"], false)...)
	for i, file := range files {
		// With -Recurse, a wildcard in the last part is matched at every depth.
		if dir, last := path.Split(string(file)); params["recurse"] != nil && word(last).has(wildcards) {
			files[i] = word(dir + anyDepth + "/" + last)
		}
	}
	switch {
	case piped && name != "select-string" && (len(files) == 0 || !among(name, "out-file set-content")):
		// What comes down the pipe can fill in any parameter that was left out.
		files = append(files, anyText)
	case len(files) == 0 && among(name, "get-childitem new-item"):
		files = []word{"."}
	}
	switch name {
	case "set-location":
		if len(files) != 1 || among(string(files[0]), "- +") {
			files = []word{anyText}
		}
		return outcome{w.enter(s, files[0]), s}
	case "invoke-webrequest":
		w.fetch(name, &options{dynamic: piped}, params["uri"])
		kind, files = Write, w.psPaths(params["outfile"], true)
	case "move-item", "copy-item":
		targets := w.psPaths(params["destination"], true)
		if len(targets) == 0 {
			targets = []word{"."}
		}
		files = w.transfer(s, kind, files, targets)
	case "rename-item":
		files = append(files, w.psBelow(files, "/..", params["newname"])...)
	case "new-item":
		if params["name"] != nil {
			files = w.psBelow(files, "", params["name"])
		}
	}
	w.touch(s, kind, files...)
	return either(s)
}

// psBelow gives the path that a -Name has in a folder, or that a -NewName has beside a file.
func (w *psWalker) psBelow(places []word, step word, names []word) []word {
	if len(places) != 1 || len(names) != 1 || places[0].unknown() || names[0].has(`/\:`) {
		return []word{anyText}
	}
	joined := word(path.Join(string(places[0]+step), string(names[0])))
	if w.at.windows && shareOf(string(places[0])) != "" {
		joined = "/" + joined // Joining has made one slash of two.
	}
	return []word{joined}
}

// psPaths reads paths as cmdlets do: quotes do not stop a wildcard or a tilde.
func (w *psWalker) psPaths(items []word, wild bool) []word {
	paths := make([]word, len(items))
	for i, item := range items {
		p := strings.ReplaceAll(string(item), `\`, "/")
		switch {
		// A colon may name a drive that is not a disk, such as Env:, and a leading slash on Windows
		// means the current drive.
		case strings.Contains(p, ":") && (!w.at.windows || !hasDrive(p)), w.at.windows && strings.HasPrefix(p, "/") && shareOf(p) == "", wild && item.has("[`"):
			paths[i] = anyText
			continue
		case p == "~" || strings.HasPrefix(p, "~/"):
			paths[i], p = w.at.home(), p[1:]
		}
		if wild {
			p = strings.ReplaceAll(strings.ReplaceAll(p, "*", anyRun), "?", anyOne)
		}
		paths[i] += word(p)
	}
	return paths
}
