package command

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// substitute gives the value of a variable, a command or a sum within a word.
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
