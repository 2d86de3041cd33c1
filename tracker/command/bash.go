package command

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// bashWalker follows a Bash command, and the commands that it runs in turn.
type bashWalker struct {
	*collector
	// moves counts the changes of folder.
	moves int
}

func newBashWalker(at Place) *bashWalker { return &bashWalker{collector: newCollector(at)} }

func parseBash(src string) ([]*syntax.Stmt, bool) {
	if !readable(src) {
		return nil, false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(src), "")
	if err != nil {
		return nil, false
	}
	return file.Stmts, true
}

// endsByWaiting reports whether the last statement waits for all that the shell has started.
func endsByWaiting(src string) bool {
	stmts, _ := parseBash(src)
	if len(stmts) == 0 {
		return false
	}
	call, ok := stmts[len(stmts)-1].Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) == 1 && call.Args[0].Lit() == "wait"
}

func (w *bashWalker) bash(src string, s state) {
	if !w.spend(len(src) / 64) {
		return
	}
	stmts, ok := parseBash(src)
	if !ok {
		w.opaque("")
	}
	w.stmts(stmts, s)
}

func (w *bashWalker) stmts(list []*syntax.Stmt, s state) outcome {
	out := either(s)
	for _, stmt := range list {
		out = w.stmt(stmt, out.merged())
	}
	return out
}

func (w *bashWalker) stmt(stmt *syntax.Stmt, s state) outcome {
	w.depth++
	defer func() { w.depth-- }()
	if s.unreachable() || !w.spend(1) {
		return outcome{}
	}
	for _, r := range stmt.Redirs {
		w.redirect(r, s)
	}
	out := w.command(stmt.Cmd, s)
	if len(stmt.Redirs) > 0 {
		// A redirection that fails keeps the command from running.
		out.failed = out.failed.merge(s)
	}
	switch {
	case stmt.Background:
		w.manner.Detaches = true
		return either(s)
	case stmt.Negated:
		return outcome{out.failed, out.ok}
	}
	return out
}

func (w *bashWalker) command(cmd syntax.Command, s state) outcome {
	switch c := cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		return w.call(c, s)
	case *syntax.BinaryCmd:
		return w.binary(c, s)
	case *syntax.Block:
		return w.stmts(c.Stmts, s)
	case *syntax.Subshell:
		w.stmts(c.Stmts, s)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return w.stmt(c.Stmt, s)
		}
	case *syntax.IfClause:
		return either(w.ifClause(c, s))
	case *syntax.WhileClause:
		return either(w.loop(s, func(s state) { w.stmts(c.Do, w.stmts(c.Cond, s).merged()) }))
	case *syntax.ForClause:
		return either(w.forClause(c, s))
	case *syntax.DeclClause:
		return either(w.declare(c, s))
	default:
		w.unread(cmd)
		return either(lost())
	}
	return either(s)
}

// unread gives up on a construct, such as a function, that can change what anything after it
// means. The commands inside it still count.
func (w *bashWalker) unread(node syntax.Node) {
	w.opaque("")
	w.altered = true
	syntax.Walk(node, func(n syntax.Node) bool {
		stmt, ok := n.(*syntax.Stmt)
		if ok {
			w.stmt(stmt, lost())
		}
		return !ok && w.spend(1)
	})
}

func (w *bashWalker) binary(c *syntax.BinaryCmd, s state) outcome {
	x := w.stmt(c.X, s)
	if c.Op == syntax.AndStmt {
		y := w.stmt(c.Y, x.ok)
		return outcome{y.ok, x.failed.merge(y.failed)}
	}
	if c.Op == syntax.OrStmt {
		y := w.stmt(c.Y, x.failed)
		return outcome{x.ok.merge(y.ok), y.failed}
	}
	// The end of a pipe runs in a subshell in bash, and in the shell itself in zsh.
	return either(s.merge(w.stmt(c.Y, s).merged()))
}

func (w *bashWalker) ifClause(c *syntax.IfClause, s state) state {
	var after state
	for ; c != nil; c = c.Else {
		cond := w.stmts(c.Cond, s)
		after = after.merge(w.stmts(c.Then, cond.ok).merged())
		if len(c.Cond) == 0 {
			return after
		}
		s = cond.failed
	}
	return after.merge(s)
}

// loop walks a body with no variable known, since an earlier round may have set any. If the body changes
// folder, so may that.
func (w *bashWalker) loop(s state, body func(state)) state {
	moves, inside := w.moves, state{dirs: s.dirs}
	if body(inside); w.moves == moves {
		return inside
	}
	body(lost())
	return lost()
}

func (w *bashWalker) forClause(c *syntax.ForClause, s state) state {
	iter, ok := c.Loop.(*syntax.WordIter)
	if !ok || c.Select || !iter.InPos.IsValid() {
		w.unread(c)
		return lost()
	}
	items := w.fields(iter.Items, s)
	return w.loop(s, func(s state) {
		for _, item := range items {
			if item.unknown() {
				item = anyText
			}
			w.stmts(c.Do, w.set(s, iter.Name.Value, item, false))
		}
	})
}

func (w *bashWalker) redirect(r *syntax.Redirect, s state) {
	input := r.Op == syntax.RdrIn || r.Op == syntax.DplIn
	// Through other descriptors, a file that was opened for reading can be written.
	if r.N != nil && (input != (r.N.Value == "0") || !among(r.N.Value, "0 1 2")) {
		w.opaque("")
	}
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc || r.Op == syntax.WordHdoc {
		w.text(r.Word, s)
		w.text(r.Hdoc, s)
		return
	}
	for _, target := range w.fields([]*syntax.Word{r.Word}, s) {
		switch {
		case r.Op == syntax.DplOut && among(string(target), "1 2 -"):
		case r.Op == syntax.DplIn, r.Op == syntax.DplOut && target.numeric(), target == "!":
			w.opaque("")
		case hasAnyPrefix(string(target), "/dev/tcp/ /dev/udp/"):
			w.reach(target[len("/dev/tcp/"):])
		case input:
			w.touch(s, Read, target)
		default:
			w.touch(s, Write, target)
		}
	}
}
