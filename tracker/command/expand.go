package command

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// fields expands the arguments of a command, and records what their substitutions do.
func (w *bashWalker) fields(words []*syntax.Word, s state) []word {
	var out []word
	for _, original := range words {
		split := *original // A loop's body is walked more than once, so the tree must not change.
		braces := syntax.SplitBraces(&split)
		for one, err := range expand.BracesSeq(nil, &split) {
			if err != nil || !w.spend(1) {
				w.steps = maxSteps + 1
				return nil
			}
			if braces && splices(one.Parts) {
				w.opaque("")
			}
			out = append(out, w.join(one.Parts, s, bare))
		}
	}
	return out
}

// splices reports whether the pieces that braces put together may form a new expansion, as
// $a{b,c} forms $ab. Bash expands braces before it reads the rest of a word.
func splices(parts []syntax.WordPart) bool {
	afterName := false
	for i, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			if p.Value == "" {
				continue
			}
			if strings.ContainsAny(p.Value, "$`") || p.Value == `\` || i > 0 && p.Value[0] == '~' ||
				afterName && strings.ContainsAny(p.Value[:1], letters+digits+"_") {
				return true
			}
			afterName = false
		case *syntax.ParamExp:
			afterName = p.Short
		}
	}
	return false
}

// text expands a word that is neither split nor matched against files, such as a variable's value.
func (w *bashWalker) text(a *syntax.Word, s state) word {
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

func (w *bashWalker) join(parts []syntax.WordPart, s state, q quoting) word {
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

func (w *bashWalker) lit(text string, q quoting, first, only bool) word {
	if q == quoted {
		return unescape(text, "$`\"\\")
	}
	var home word
	switch {
	case !first:
	case text == "~" && only, strings.HasPrefix(text, "~/"):
		home, text = w.at.home(), text[1:]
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
