package command

import "mvdan.cc/sh/v3/syntax"

// plainSum reports whether x only computes with known numbers. The shell evaluates any other value
// as an expression in turn, and a subscript in it can run a command.
func (w *walker) plainSum(x syntax.ArithmExpr, s state) bool {
	if !w.spend(1) {
		return false
	}
	switch x := x.(type) {
	case *syntax.Word:
		return w.text(x, s).numeric() || s.vars[x.Lit()].numeric()
	case *syntax.ParenArithm:
		return w.plainSum(x.X, s)
	case *syntax.BinaryArithm:
		return among(x.Op.String(), "+ - * / % < > <= >= == != && ||") && w.plainSum(x.X, s) && w.plainSum(x.Y, s)
	}
	return false
}

// count follows an arithmetic command, which may step a counter.
func (w *walker) count(x syntax.ArithmExpr, s state) state {
	var counter syntax.ArithmExpr
	switch x := x.(type) {
	case *syntax.UnaryArithm:
		counter = x.X
	case *syntax.BinaryArithm:
		if among(x.Op.String(), "+= -=") && w.plainSum(x.Y, s) {
			counter = x.X
		}
	}
	if name, ok := counter.(*syntax.Word); ok && s.vars[name.Lit()].numeric() {
		return s.with(name.Lit(), number)
	}
	if !w.plainSum(x, s) {
		w.unread(&syntax.ArithmCmd{X: x})
	}
	return s
}

// test follows the inside of [[ ]], where a comparison of numbers is arithmetic.
func (w *walker) test(x syntax.TestExpr, s state) {
	if !w.spend(1) {
		return
	}
	switch x := x.(type) {
	case *syntax.Word:
		w.text(x, s)
	case *syntax.ParenTest:
		w.test(x.X, s)
	case *syntax.UnaryTest:
		if x.Op == syntax.TsVarSet || x.Op == syntax.TsRefVar {
			w.opaque("")
		}
		w.test(x.X, s)
	case *syntax.BinaryTest:
		for _, side := range []syntax.TestExpr{x.X, x.Y} {
			w.test(side, s)
			if a, ok := side.(*syntax.Word); ok && among(x.Op.String(), "-eq -ne -lt -le -gt -ge") && !w.plainSum(a, s) {
				w.opaque("")
			}
		}
	}
}
