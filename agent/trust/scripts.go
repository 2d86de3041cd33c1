package trust

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	maxCommandSize = 16 << 10 // A longer command is listed but not searched for scripts.
	maxWords       = 10_000   // Words of all commands that are tried as the names of scripts.
	maxEntered     = 8        // Folders named by cd in which scripts are looked for too.
)

var (
	scriptName  = regexp.MustCompile(`(?i)\.(sh|bash|zsh|fish|py|[cm]?[jt]sx?|rb|pl|php|lua|go|jar|ps1|bat|cmd|exe|vbs|awk)$`)
	interpreter = regexp.MustCompile(`^(\.|source|exec|env|(ba|z|da|fi)?sh|python[\d.]*|node|deno|bun|tsx|ruby|perl|php|pwsh|powershell)$`)
	projectDir  = regexp.MustCompile(`\$\{(CLAUDE_PROJECT_DIR|PWD)(:?-[^}]*)?\}|\$(env:)?(CLAUDE_PROJECT_DIR|PWD)\b|%CLAUDE_PROJECT_DIR%|\$\((pwd|git rev-parse --show-toplevel)\)`)

	// recipes are the files that hold the commands of programs which name none.
	recipes = map[string][]string{
		"npm": {"package.json"}, "pnpm": {"package.json"}, "yarn": {"package.json"}, "bun": {"package.json"},
		"make": {"GNUmakefile", "makefile", "Makefile"}, "just": {"justfile", "Justfile"},
	}
)

// addCommand lists a command line and fingerprints the scripts that it names.
func (s *scan) addCommand(kind Kind, line string, at place) {
	s.add(kind, line)
	s.searchCommand(line, at)
}

func (s *scan) searchCommand(line string, at place) {
	if len(line) > maxCommandSize || s.words > maxWords {
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		s.recordScripts(strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(line)), at)
		return
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok {
			words := make([]string, len(call.Args))
			for i, word := range call.Args {
				words[i] = unquoted(line, word.Parts)
			}
			s.recordScripts(words, at)
		}
		return true
	})
}

// unquoted returns a word as it was written, less its quotes and escaped spaces.
func unquoted(line string, parts []syntax.WordPart) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.SglQuoted:
			word.WriteString(part.Value)
		case *syntax.DblQuoted:
			word.WriteString(unquoted(line, part.Parts))
		case *syntax.Lit:
			word.WriteString(strings.ReplaceAll(part.Value, `\ `, " "))
		default:
			word.WriteString(line[part.Pos().Offset():part.End().Offset()])
		}
	}
	return word.String()
}

// recordScripts fingerprints those words of one command that are code: the
// program, what an interpreter is given, and anything named like a script. Other
// words may be files that the command writes, for which no answer should lapse.
func (s *scan) recordScripts(words []string, at place) {
	isProgram := true
	for i, word := range words {
		if s.words++; s.words > maxWords {
			return
		}
		if option, value, _ := strings.Cut(word, "="); strings.HasPrefix(option, "-") {
			if scriptName.MatchString(value) {
				s.recordScript(value, at)
			}
			continue
		}
		if isProgram || scriptName.MatchString(word) {
			s.recordScript(word, at)
		}
		if !isProgram {
			continue
		}
		if i > 0 && strings.ContainsAny(word, " \n") {
			s.searchCommand(word, at) // As in: sh -c "./first && ./second".
		}
		program := filepath.Base(word)
		for _, recipe := range recipes[program] {
			s.recordScript(recipe, at)
		}
		if program == "cd" && i+1 < len(words) && len(s.entered) < maxEntered && !slices.Contains(s.entered, words[i+1]) {
			s.entered = append(s.entered, words[i+1])
		}
		isProgram = interpreter.MatchString(program)
	}
}

// recordScript fingerprints the file that a word names, if it lies in the
// folder or beside the settings. Either may be where the command runs.
func (s *scan) recordScript(word string, at place) {
	for _, base := range slices.Compact([]string{s.folder, at.root}) {
		resolve := func(dir, word string) string {
			return from(dir, projectDir.ReplaceAllLiteralString(word, base))
		}
		for _, dir := range append([]string{"."}, s.entered...) {
			path := resolve(resolve(base, dir), word)
			if _, known := s.digests[path]; known {
				continue
			}
			if info, err := os.Stat(path); err != nil || info.IsDir() {
				continue
			}
			if within(base, path) || within(base, realPath(path)) {
				_, _ = s.record(path) // A script that cannot be read is still fingerprinted.
			}
		}
	}
}

// Scripts returns the files in a folder that a command line would run, and a fingerprint of them.
func Scripts(line, folder string) (files []string, fingerprint string) {
	s := newScan(folder)
	s.searchCommand(line, place{root: folder})
	return s.fingerprint()
}
