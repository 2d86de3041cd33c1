package command

import "mvdan.cc/sh/v3/syntax"

// substitute gives the value of a variable or a command within a word, as far as the text tells it.
func (w *bashWalker) substitute(part syntax.WordPart, s state) word {
	w.depth++
	defer func() { w.depth-- }()
	if !w.spend(1) {
		return anyWords
	}
	switch p := part.(type) {
	case *syntax.ParamExp:
		// Indexes, slices, indirection, := and @P can all assign or run something.
		if p.Param != nil && !p.Excl && p.Index == nil && p.Slice == nil && p.Repl == nil && (p.Exp == nil || among(p.Exp.Op.String(), "- :- % %% # ##")) {
			return w.param(p, s)
		}
	case *syntax.CmdSubst:
		if w.stmts(p.Stmts, s); !p.TempFile && !p.ReplyVar {
			return anyText
		}
	}
	w.unread(part)
	return anyWords
}

func (w *bashWalker) param(p *syntax.ParamExp, s state) word {
	value := w.variable(p.Param.Value, s)
	if p.Exp != nil {
		return anyText + value + w.text(p.Exp.Word, s)
	} else if p.Length {
		return anyText
	}
	return value
}

func (w *bashWalker) variable(name string, s state) word {
	if value, ok := s.vars[name]; ok {
		return value
	}
	switch {
	case name == "HOME":
		return w.at.home()
	case name == "PWD" && len(s.dirs) == 1:
		return s.dirs[0]
	case name == "@":
		return anyWords
	}
	return anyText
}
