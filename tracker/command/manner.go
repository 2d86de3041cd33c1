package command

import "mvdan.cc/sh/v3/syntax"

// Manner is how a command goes about its effects, where that hides some of them.
type Manner struct {
	// Copies says that what it reads may be copied with its links, which then lead on from new places.
	Copies bool
	// Detaches says that a part of it goes on after the command itself has returned.
	Detaches bool
}

// MannerOf returns the manner of src.
func MannerOf(src string, d Dialect, at Place) Manner {
	manner := walk(src, d, at).manner
	if manner.Detaches {
		stmts, _ := parseBash(src)
		manner.Detaches = !endsByWaiting(stmts)
	}
	return manner
}

// endsByWaiting reports whether the last statement waits for all that the shell has started.
func endsByWaiting(stmts []*syntax.Stmt) bool {
	if len(stmts) == 0 {
		return false
	}
	call, ok := stmts[len(stmts)-1].Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) == 1 && call.Args[0].Lit() == "wait"
}
