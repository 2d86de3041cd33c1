package command

import (
	"slices"
	"strings"
)

func (w *walker) sed(args []word, s state) {
	// On macOS, -i takes its empty suffix as the next argument.
	if i := slices.Index(args, "-i"); i >= 0 && i+1 < len(args) && args[i+1] == "" {
		args = slices.Delete(slices.Clone(args), i+1, i+2)
	}
	o := parseOptions(args, "nErsuze:i?", "quiet silent regexp-extended expression= in-place")
	scripts, files := o.values("e expression"), o.operands
	if len(scripts) == 0 && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	understood := o.understood()
	for _, script := range scripts {
		_, ok := onlyEdits(script)
		understood = understood && ok
	}
	// After a bare -i, macOS takes the script for the suffix, and the first file for the script.
	if slices.Contains(o.values("i"), "") && len(files) > 0 {
		rest, _ := onlyEdits(word(files[0].String()))
		understood = understood && (!strings.HasPrefix(rest, "w") || !strings.Contains(rest, "/"))
	}
	if !understood {
		w.opaque("sed")
	}
	if !o.has("i in-place") {
		w.touch(s, Read, files...)
		return
	}
	changed := slices.Clone(files)
	for _, suffix := range o.values("i in-place") {
		for _, file := range files {
			if suffix.has(`/\*`+marks) || suffix != "" && file.base() == anyDepth {
				file = anyText
			}
			if w.spend(1) {
				changed = append(changed, file+suffix)
			}
		}
	}
	w.touch(s, Write, changed...)
}

// onlyEdits reports whether a sed script is made of commands that neither run nor name anything.
// If not, rest is where reading it stopped.
func onlyEdits(script word) (rest string, ok bool) {
	rest, ok = strings.ReplaceAll(string(script), number, "0"), true
	if !word(rest).literal() {
		return rest, false
	}
	for ok {
		// Line numbers, separators and commands without an argument need no telling apart.
		if rest = strings.TrimLeft(rest, digits+" \t\n;,$!~+{}=dDgGhHnNpPqQxI"); rest == "" {
			return "", true
		}
		switch command := rest[0]; {
		case command == '/':
			rest, ok = pastDelimiter(rest[1:], '/', true)
		case command == 'a' || command == 'i' || command == 'c':
			// The text ends with the line. One that goes on into another -e is not followed.
			for rest != "" && rest[0] != '\n' {
				if rest == `\` {
					return rest, false
				}
				if rest[0] == '\\' {
					rest = rest[1:]
				}
				rest = rest[1:]
			}
		case (command == 's' || command == 'y') && len(rest) > 1 && strings.ContainsAny(rest[1:2], "/|#,:@!_%~"):
			delimiter := rest[1]
			if rest, ok = pastDelimiter(rest[2:], delimiter, command == 's'); ok {
				rest, ok = pastDelimiter(rest, delimiter, false)
			}
			rest = strings.TrimLeft(rest, digits+"gpiImM \t")
			ok = ok && (rest == "" || strings.ContainsAny(rest[:1], ";\n}"))
		default:
			return rest, false
		}
	}
	return rest, false
}

// pastDelimiter skips one part of a command. It fails on a delimiter within brackets, which
// versions of sed read differently.
func pastDelimiter(text string, delimiter byte, regexp bool) (string, bool) {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == delimiter:
			return text[i+1:], true
		case c == '\\':
			i++
		case c == '[' && regexp:
			n := bracketLength(text[i:])
			if n == 0 || strings.IndexByte(text[i:i+n], delimiter) >= 0 || text[i+n-2] == '\\' {
				return "", false
			}
			i += n - 1
		}
	}
	return "", false
}

// bracketLength gives the length of the bracket expression that text starts with, or 0.
func bracketLength(text string) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(text[1:], "^"), "]")
	for rest != "" && !hasAnyPrefix(rest, "[. [=") {
		switch {
		case rest[0] == ']':
			return len(text) - len(rest) + 1
		case strings.HasPrefix(rest, "[:"):
			_, rest, _ = strings.Cut(rest[2:], ":]")
		default:
			rest = rest[1:]
		}
	}
	return 0
}
