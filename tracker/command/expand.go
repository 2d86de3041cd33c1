package command

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// fields expands the arguments of a command, and records what their substitutions do.
func (w *walker) fields(words []*syntax.Word, s state) []word {
	var out []word
	for _, original := range words {
		split := *original // A loop's body is walked more than once, so the tree must not change.
		syntax.SplitBraces(&split)
		for one, err := range expand.BracesSeq(nil, &split) {
			if err != nil || !w.spend(1) {
				w.steps = maxSteps + 1
				return nil
			}
			out = append(out, w.join(one.Parts, s, bare))
		}
	}
	return out
}

// text expands a word that is neither split nor matched against files, such as a variable's value.
func (w *walker) text(a *syntax.Word, s state) word {
	if a == nil {
		return ""
	}
	return w.join(a.Parts, s, whole)
}

// quoting is the context that the parts of a word stand in.
type quoting int

const (
	bare   quoting = iota // Wildcards are live, and values are split.
	whole                 // There are no quotes, but nothing is matched or split.
	quoted                // Inside double quotes.
)

func (w *walker) join(parts []syntax.WordPart, s state, q quoting) word {
	var b strings.Builder
	for i, part := range parts {
		var piece word
		switch p := part.(type) {
		case *syntax.Lit:
			piece = w.lit(p.Value, q, i == 0, len(parts) == 1)
			if i > 0 && zshSuffix(parts[i-1], p.Value) {
				piece += anyText
			}
		case *syntax.SglQuoted:
			if piece = word(p.Value); p.Dollar && piece.has(`\`) {
				piece = anyText
			}
		case *syntax.DblQuoted:
			piece = w.join(p.Parts, s, quoted)
		case *syntax.ProcSubst:
			w.stmts(p.Stmts, s)
			piece = "/dev/null"
		default:
			piece = w.substitute(part, s)
			if q == bare && (piece == "" || piece.has(" \t\n*?[\\"+wildcards+anyText)) {
				piece = anyWords
			}
		}
		if !w.spend(len(piece) / 64) {
			return anyWords
		}
		b.WriteString(string(piece))
	}
	return word(b.String())
}

// zshSuffix is true of $name:h and $name[1], where zsh reads on past the name.
func zshSuffix(before syntax.WordPart, text string) bool {
	p, ok := before.(*syntax.ParamExp)
	return ok && p.Short && (strings.HasPrefix(text, "[") || len(text) > 1 && text[0] == ':' && strings.Contains(letters, text[1:2]))
}

func (w *walker) lit(text string, q quoting, first, only bool) word {
	if q == quoted {
		return unescape(text, "$`\"\\")
	}
	var home word
	switch {
	case !first:
	case text == "~" && only, strings.HasPrefix(text, "~/"):
		home, text = w.home(), text[1:]
	case strings.HasPrefix(text, "~"), q == bare && text != "=" && text != "==" && strings.HasPrefix(text, "="):
		return anyText
	}
	if q == whole {
		return home + unescape(text, "")
	}
	return home + unquoted(text)
}

// unescape removes the backslash before each of chars, or before anything if chars is empty.
func unescape(text, chars string) word {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (chars == "" || strings.IndexByte(chars, text[i+1]) >= 0) {
			i++
		}
		b.WriteByte(text[i])
	}
	return word(b.String())
}

func (w *walker) substitute(part syntax.WordPart, s state) word {
	w.depth++
	defer func() { w.depth-- }()
	if !w.spend(1) {
		return anyWords
	}
	switch p := part.(type) {
	case *syntax.ParamExp:
		return w.param(p, s)
	case *syntax.CmdSubst:
		w.stmts(p.Stmts, s)
		if !p.TempFile && !p.ReplyVar {
			return w.output(p.Stmts, s)
		}
	case *syntax.ArithmExp:
		if w.plainSum(p.X, s) {
			return number
		}
	}
	w.unread(part)
	return anyWords
}

func (w *walker) variable(name string, s state) word {
	if value, ok := s.vars[name]; ok {
		return value
	}
	switch {
	case name == "HOME":
		return w.home()
	case name == "PWD" && len(s.dirs) == 1:
		return s.dirs[0]
	case among(name, "? $ # RANDOM"):
		return number
	case name == "@":
		return anyWords
	}
	return anyText
}

func (w *walker) param(p *syntax.ParamExp, s state) word {
	// Indexes, slices, indirection, := and @P can all assign or run something.
	if p.Param == nil || p.Excl || p.Index != nil || p.Slice != nil ||
		p.Exp != nil && !among(p.Exp.Op.String(), "- :- + :+ ? :? % %% # ## ^ ^^ , ,,") {
		w.unread(p)
		return anyWords
	}
	value := w.variable(p.Param.Value, s)
	switch {
	case p.Length:
		return number
	case p.Repl != nil:
		return anyText + value + w.text(p.Repl.Orig, s) + w.text(p.Repl.With, s)
	case p.Exp == nil:
		return value
	case p.Exp.Word == nil:
		return anyText + value
	}
	return trim(value, p.Exp.Op.String(), w.join(p.Exp.Word.Parts, s, bare))
}

// trim works out the usual ways of cutting a file name, where the result is certain.
func trim(value word, op string, cut word) word {
	text := string(value)
	dot := strings.LastIndexByte(text, '.')
	switch {
	case value.unknown():
		return anyText + value
	case op == "##" && cut == anyRun+"/":
		return value[strings.LastIndexByte(text, '/')+1:]
	case op == "%" && cut == "."+anyRun && dot >= 0 && value[dot:].literal():
		return value[:dot]
	case !cut.literal():
	case (op == "%" || op == "%%") && (value.literal() || strings.HasSuffix(text, string(cut))):
		return stem(value, cut)
	case (op == "#" || op == "##") && value.literal():
		return word(strings.TrimPrefix(text, string(cut)))
	}
	return anyText
}

// stem cuts a suffix off. What a wildcard matched may be left empty or as dots, and so name the
// folder around it, unless the suffix is an extension: a leading wildcard never matches a dot.
func stem(value, suffix word) word {
	rest := word(strings.TrimSuffix(string(value), string(suffix)))
	if !value.literal() && (!strings.HasPrefix(string(suffix), ".") || strings.HasPrefix(string(rest.base()), ".")) {
		return anyText
	}
	return rest
}

// output tells what a substitution prints, for the few commands that file names are built with.
func (w *walker) output(list []*syntax.Stmt, s state) word {
	if len(list) != 1 || len(list[0].Redirs) > 0 {
		return anyText
	}
	call, ok := list[0].Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 || !among(call.Args[0].Lit(), "pwd basename dirname date printf") {
		return anyText
	}
	name, args := call.Args[0].Lit(), w.fields(call.Args[1:], s)
	switch {
	case len(args) == 0 && name == "pwd":
		return w.variable("PWD", s)
	case len(args) == 0, args[0] == "", args[0].unknown(), args[0][0] == '-', args[0].has("\\\n"):
	case name == "basename" && len(args) == 1:
		return args[0].base()
	case name == "basename" && len(args) == 2 && args[0].base() != args[1]:
		return trim(args[0].base(), "%", args[1])
	case name == "dirname" && len(args) == 1 && !strings.Contains(string(args[0]), ".."):
		return word(path.Dir(path.Clean(string(args[0]))))
	case name == "date" && len(args) == 1 && args[0][0] == '+':
		return numbered(args[0][1:], "YymdHMSsF")
	case name == "printf" && len(args) == 2 && args[1].numeric():
		return numbered(args[0], "d")
	}
	return anyText
}

// numbered gives what a format prints if all its verbs are among those that print a number.
func numbered(format word, verbs string) word {
	pieces := strings.Split(string(format), "%")
	for i, piece := range pieces[1:] {
		if strings.HasPrefix(piece, "0") {
			piece = strings.TrimLeft(piece, digits)
		}
		if piece == "" || !strings.Contains(verbs, piece[:1]) {
			return anyText
		}
		pieces[i+1] = number + piece[1:]
	}
	return word(strings.Join(pieces, ""))
}
