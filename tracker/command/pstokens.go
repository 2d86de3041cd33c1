package command

import "strings"

// psCommand is one simple PowerShell command.
type psCommand struct {
	// after is what joins it to the command before: ";", "|", "&&" or "||".
	after   string
	args    []psArg
	outputs []word
}

// psArg is one argument. Commas make a list of it.
type psArg struct {
	items  []word
	quoted bool
}

const (
	psEnds = " \t\n;|&,>"
	// psActive holds what starts an expression, a block or a comment.
	psActive = "$`(){}@<#'\""
	// psLookalikes are the dashes, quotes and spaces that PowerShell reads like the ASCII ones.
	psLookalikes = "\u2013\u2014\u2015\u2018\u2019\u201a\u201b\u201c\u201d\u201e\u00a0\u0085\u1680\u2000\u2001\u2002\u2003" +
		"\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\v\f"
)

// parsePowerShell reads commands made of plain words and strings, and fails on all else.
func parsePowerShell(src string) ([]psCommand, bool) {
	src = strings.ReplaceAll(src, "\r\n", "\n")
	if !readable(src) || strings.ContainsAny(src, psLookalikes) {
		return nil, false
	}
	var list []psCommand
	c := psCommand{after: ";"}
	for src += "\n"; src != ""; src = strings.TrimLeft(src, " \t") {
		ok := true
		switch src = strings.TrimLeft(src, " \t"); {
		case hasAnyPrefix(src, "&& | ;") || src[0] == '\n':
			op := src[:1]
			if hasAnyPrefix(src, "&& ||") {
				op = src[:2]
			}
			src = src[len(op):]
			if len(c.args) > 0 {
				list = append(list, c)
				c = psCommand{after: strings.ReplaceAll(op, "\n", ";")}
			} else {
				ok = op == "\n" || op == ";" && c.after == ";"
			}
		case len(c.args) > 0 && hasAnyPrefix(src, "> 1> 2> *>"):
			src, ok = c.redirect(src)
		default:
			src, ok = c.argument(src)
		}
		if !ok {
			return nil, false
		}
	}
	if c.after != ";" {
		return nil, false
	}
	return list, true
}

func (c *psCommand) redirect(src string) (string, bool) {
	_, src, _ = strings.Cut(src, ">")
	src = strings.TrimLeft(strings.TrimPrefix(src, ">"), " \t")
	for _, nowhere := range []string{"&1", "$null"} {
		if rest, ok := strings.CutPrefix(src, nowhere); ok {
			return rest, strings.Contains(psEnds, rest[:1])
		}
	}
	target, rest, ok := psWord(src)
	c.outputs = append(c.outputs, target)
	return rest, ok
}

func (c *psCommand) argument(src string) (string, bool) {
	arg := psArg{quoted: hasAnyPrefix(src, `' "`)}
	for {
		item, rest, ok := psWord(src)
		if !ok {
			return "", false
		}
		arg.items = append(arg.items, item)
		if rest, ok = strings.CutPrefix(strings.TrimLeft(rest, " \t"), ","); !ok {
			c.args = append(c.args, arg)
			return rest, true
		}
		src = strings.TrimLeft(rest, " \t")
	}
}

// psWord reads one word or string from src, which ends in a newline.
func psWord(src string) (item word, rest string, ok bool) {
	quote := src[:1]
	if quote != "'" && quote != `"` {
		end := strings.IndexAny(src, psEnds)
		item, rest = word(src[:end]), src[end:]
		if strings.EqualFold(string(item), "-Confirm:$false") {
			return "-Confirm", rest, true
		}
		return item, rest, item != "" && item != "--%" && !item.has(psActive) && rest[0] != '>'
	}
	var b strings.Builder
	for rest = src; strings.HasPrefix(rest, quote); {
		var piece string
		if piece, rest, ok = strings.Cut(rest[1:], quote); !ok {
			return "", "", false
		}
		// A doubled quote stands for itself.
		if b.WriteString(piece); strings.HasPrefix(rest, quote) {
			b.WriteString(quote)
		}
	}
	item = word(b.String())
	return item, rest, strings.Contains(psEnds, rest[:1]) && (quote == "'" || !item.has("$`"))
}

// words gives the command as the arguments of a native program.
func (c *psCommand) words() []word {
	var words []word
	for _, arg := range c.args {
		// A list, or a string with quotes in it, reaches a program split in ways that vary.
		if len(arg.items) > 1 || arg.items[0].has(`"`) {
			words = append(words, anyWords)
		} else {
			words = append(words, arg.items[0])
		}
	}
	return words
}
