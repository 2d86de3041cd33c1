package command

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// IsCheck reports whether src is a test, build or lint command, or a chain of them, whose own status
// is the status of the whole.
func IsCheck(src string, d Dialect) bool {
	var chain [][]word
	var ok bool
	if d == PowerShell {
		chain, ok = psChain(src)
	} else if stmts, parsed := parseBash(src); parsed {
		chain, ok = newBashWalker(Place{}).lastChain(stmts)
	}
	if !ok || len(chain) == 0 || !runsCheck(chain[len(chain)-1]) {
		return false
	}
	return !slices.ContainsFunc(chain, func(args []word) bool { return !changesFolder(args) && !runsCheck(args) })
}

func changesFolder(args []word) bool {
	return among(strings.ToLower(string(args[0])), "cd set-location")
}

// lastChain gives the commands that the status of a list can come from: those of its last
// statement, if nothing before it can end the shell or change what a name means.
func (w *bashWalker) lastChain(list []*syntax.Stmt) ([][]word, bool) {
	if len(list) == 0 {
		return nil, false
	}
	for _, stmt := range list[:len(list)-1] {
		chain, ok := w.chain(stmt)
		if !ok || slices.ContainsFunc(chain, func(args []word) bool {
			return !args[0].literal() || among(string(args[0]), "exit return exec set trap alias eval source . builtin command hash kill")
		}) {
			return nil, false
		}
	}
	return w.chain(list[len(list)-1])
}

// chain gives the simple commands of a statement that is made of nothing but && between them.
func (w *bashWalker) chain(stmt *syntax.Stmt) ([][]word, bool) {
	if stmt.Negated || stmt.Background {
		return nil, false
	}
	switch c := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		args := w.fields(c.Args, lost())
		return [][]word{args}, len(args) > 0
	case *syntax.Subshell:
		return w.lastChain(c.Stmts)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return w.chain(c.Stmt)
		}
	case *syntax.BinaryCmd:
		if c.Op == syntax.AndStmt {
			x, okX := w.chain(c.X)
			y, okY := w.chain(c.Y)
			return append(x, y...), okX && okY
		}
	}
	return nil, false
}

func psChain(src string) ([][]word, bool) {
	list, ok := parsePowerShell(src)
	var chain [][]word
	for i, c := range list {
		// Windows PowerShell has no &&, so there a cd is followed by a semicolon.
		afterCd := i == 0 || i == 1 && changesFolder(chain[0])
		if c.args[0].quoted || c.after != "&&" && (c.after != ";" || !afterCd) {
			return nil, false
		}
		chain = append(chain, c.words())
	}
	return chain, ok
}

func runsCheck(args []word) bool { return checkName(args) != "" }

// checkName returns the name of the check that one simple command is, if it is one.
func checkName(args []word) string {
	for range maxDepth {
		inner, _, ok := unwrap(args)
		if !ok {
			break
		}
		args = inner
	}
	// With these, a tool checks nothing or succeeds whatever it finds.
	if anyOf(args, "--help -h --version --dry-run --collect-only --co --list --listTests -list --no-run --init --watch "+
		"--exit-zero --if-present --passWithNoTests --issues-exit-code=0") {
		return ""
	}
	tool := toolName(word(strings.ReplaceAll(string(args[0]), `\`, "/")).base().String())
	rest := args[1:]
	var sub string
	if len(rest) > 0 {
		sub = string(rest[0])
	}
	switch {
	case among(tool, "npx bunx") && len(rest) > 0:
		return checkName(rest)
	case len(rest) > 1 && among(tool+":"+sub, "python:-m py:-m uv:run poetry:run pipenv:run bundle:exec pnpm:exec npm:exec"):
		return checkName(rest[1:])
	case among(tool, "npm pnpm yarn bun") && sub == "run" && len(rest) > 1 && checkTarget(rest[1].String()):
		return tool + " " + rest[1].String()
	case among(tool, "prettier black") && anyOf(rest, "--check"),
		among(tool, "pytest unittest tox mypy pyright flake8 pylint jest vitest mocha eslint stylelint tsc rspec rubocop "+
			"phpunit phpstan shellcheck staticcheck ctest htmlhint html-validate markdownlint py_compile"):
		return tool
	case among(tool, "npm pnpm yarn bun") && checkTarget(sub),
		among(tool, "make gradle gradlew mvn mvnw") && buildsCheck(tool, rest),
		among(tool+":"+sub, "go:test go:build go:vet cargo:test cargo:build cargo:check cargo:clippy dotnet:test dotnet:build "+
			"swift:test swift:build deno:test deno:lint deno:check ruff:check golangci-lint:run node:--test node:--check "+
			"playwright:test vite:build next:build cmake:--build flutter:test mix:test"):
		return strings.TrimSpace(tool + " " + sub)
	}
	return ""
}

// checkTarget is true of script and target names such as test, lint:css and build-site.
func checkTarget(name string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(name, "-", ":"), ":")
	return among(first, "test tests build lint check typecheck vet verify compile all") || name == "type-check"
}

func buildsCheck(tool string, args []word) bool {
	o := parseOptions(args, "Bksj?C:f:", "quiet silent")
	if tool != "make" {
		o = parseOptions(args, "BqD:", "quiet no-daemon")
	}
	targets := slices.DeleteFunc(operandNames(o.operands), func(t string) bool { return word(t).numeric() })
	return o.understood() && (len(targets) > 0 || tool == "make") &&
		!slices.ContainsFunc(targets, func(t string) bool { return !checkTarget(t) })
}

// Checks names the test, build and lint commands that src runs anywhere, even where their status is hidden.
func Checks(src string, d Dialect) (names []string) {
	add := func(args []word) {
		if len(args) > 0 && runsCheck(args) {
			names = append(names, checkName(args))
		}
	}
	if d == PowerShell {
		list, _ := parsePowerShell(src)
		for _, c := range list {
			add(c.words())
		}
		return names
	}
	stmts, _ := parseBash(src)
	w := newBashWalker(Place{})
	for node := range syntax.Preorder(&syntax.File{Stmts: stmts}) {
		if call, ok := node.(*syntax.CallExpr); ok {
			add(w.fields(call.Args, lost()))
		}
	}
	return names
}
