package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// maxFormula is the length of the longest formula, in bytes.
const maxFormula = 2000

var (
	// The groups of formula are what stands in $$…$$, in \(…\) and in \[…\], and then $…$ with and without its signs.
	// A single dollar sign may be money, so it must hug its formula, and no digit may follow.
	formula = regexp.MustCompile("^(?:" + `\$\$([^$]+)\$\$|\\\(((?s).+?)\\\)|\\\[((?s).+?)\\\]|(\$((?:\\\$|[^\s$])(?:(?:\\\$|[^$\n` + "`" + `])*(?:\\\$|[^\s$]))?)\$)(?:\D|$)` + ")")
	// isTeX tells a formula from an amount, a cell such as $A$1, and a folder on Windows.
	isTeX   = regexp.MustCompile(`\\[a-zA-Z]+|\^[{\d]|_\{`)
	texWord = regexp.MustCompile(`^\\([a-zA-Z]+|(?s).)`)
	oneTerm = regexp.MustCompile(`^[\pL\pN.,%\p{Sc}]*$`)
)

// formulaParser turns TeX into a line of ordinary signs. It leaves as written a formula that it cannot read in full.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte(`$\`) }

func (formulaParser) Parse(parent ast.Node, r text.Reader, _ parser.Context) ast.Node {
	line, segment := r.PeekLine()
	if line[0] == '\\' && !bytes.HasPrefix(line, []byte(`\(`)) && !bytes.HasPrefix(line, []byte(`\[`)) {
		return nil
	}
	lines := parent.Lines()
	ahead := string(r.Value(text.NewSegment(segment.Start, min(lines.At(lines.Len()-1).Stop, segment.Start+maxFormula))))
	found := formula.FindStringSubmatch(ahead)
	if found == nil {
		return nil
	}
	whole, source := found[0], &tex{rest: found[1] + found[2] + found[3] + found[5]}
	if found[4] != "" {
		whole = found[4]
	}
	// Two dollar signs may rate a price, so what they enclose must look like TeX or have its lines to itself.
	number, _ := r.Position()
	after, _, _ := strings.Cut(ahead[len(whole):], "\n")
	displayed := found[1] != "" && segment.Start == lines.At(number).Start && strings.TrimSpace(after) == ""
	if !displayed && found[2] == "" && !isTeX.MatchString(source.rest) {
		return nil
	}
	r.Advance(len(whole))
	plain := strings.Join(strings.Fields(source.sequence()), " ")
	if source.unknown || source.rest != "" {
		plain = whole
	}
	return ast.NewString([]byte(plain))
}

// tex is what is left of a formula.
type tex struct {
	rest    string
	unknown bool
}

// sequence reads up to a closing brace.
func (t *tex) sequence() string {
	var plain strings.Builder
	for t.rest != "" && t.rest[0] != '}' {
		plain.WriteString(t.term())
	}
	return plain.String()
}

func (t *tex) argument() string {
	if t.rest = strings.TrimLeft(t.rest, " "); t.rest == "" {
		t.unknown = true
		return ""
	}
	return strings.TrimSpace(t.term())
}

func (t *tex) term() string {
	if word := texWord.FindString(t.rest); word != "" {
		t.rest = t.rest[len(word):]
		return t.command(word[1:])
	}
	r, size := utf8.DecodeRuneInString(t.rest)
	switch t.rest = t.rest[size:]; r {
	case '{':
		group := t.sequence()
		t.rest = strings.TrimPrefix(t.rest, "}")
		return group
	case '^':
		return raised(t.argument(), "^", superscripts)
	case '_':
		return raised(t.argument(), "_", subscripts)
	case '~', '&':
		return " "
	}
	return string(r)
}

func (t *tex) command(name string) string {
	switch name {
	case "frac", "dfrac", "tfrac":
		fraction := bracketed(t.argument()) + "/" + bracketed(t.argument())
		// What stands next to a fraction must not read as part of its lower half.
		if next := strings.TrimSpace(t.rest); next != "" && !strings.ContainsAny(next[:1], "=+-<>,.})") && !strings.HasPrefix(next, `\right`) && !strings.HasPrefix(next, `\approx`) {
			return "(" + fraction + ")"
		}
		return " " + fraction
	case "sqrt":
		t.unknown = t.unknown || strings.HasPrefix(t.rest, "[")
		return "√" + bracketed(t.argument())
	case "text", "textbf", "mathrm", "mathbf", "mathit", "operatorname", "boxed":
		return t.term()
	}
	sign, known := texSigns[name]
	t.unknown = t.unknown || !known
	return sign
}

func bracketed(term string) string {
	if oneTerm.MatchString(term) {
		return term
	}
	return "(" + term + ")"
}

var (
	superscripts = pairs("0⁰ 1¹ 2² 3³ 4⁴ 5⁵ 6⁶ 7⁷ 8⁸ 9⁹ +⁺ -⁻ nⁿ")
	subscripts   = pairs("0₀ 1₁ 2₂ 3₃ 4₄ 5₅ 6₆ 7₇ 8₈ 9₉")
)

func pairs(list string) map[rune]string {
	table := map[rune]string{}
	for pair := range strings.FieldsSeq(list) {
		table[rune(pair[0])] = pair[1:]
	}
	return table
}

// raised writes a term in small figures if there is one for each of its characters, and otherwise after a sign.
func raised(term, sign string, figures map[rune]string) string {
	var small strings.Builder
	for _, r := range term {
		if figures[r] == "" {
			return sign + bracketed(term)
		}
		small.WriteString(figures[r])
	}
	return small.String()
}

var texSigns = map[string]string{
	"cdot": "·", "times": "×", "div": "÷", "pm": "±", "approx": "≈", "neq": "≠", "ne": "≠", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥",
	"to": "→", "rightarrow": "→", "Rightarrow": "⇒", "infty": "∞", "sum": "∑", "prod": "∏", "ldots": "…", "dots": "…", "cdots": "…",
	"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "Delta": "Δ", "theta": "θ", "lambda": "λ", "mu": "μ", "pi": "π", "sigma": "σ",
	"log": "log", "ln": "ln", "exp": "exp", "min": "min", "max": "max", "sin": "sin", "cos": "cos", "tan": "tan", "pounds": "£",
	"left": "", "right": "", "!": "", "quad": " ", "qquad": " ", ",": " ", ";": " ", " ": " ", `\`: "; ",
	"%": "%", "$": "$", "&": "&", "#": "#", "_": "_", "{": "{", "}": "}",
}
