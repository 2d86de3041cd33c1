package command

import (
	"maps"
	"slices"
)

// maxDirs is how many possible working folders are told apart.
const maxDirs = 8

// state is what is known of the shell at one point. It is never changed in place. The zero state
// is a point that cannot be reached.
type state struct {
	// dirs holds every folder that the shell may be in, since a cd can fail.
	dirs []word
	// vars holds the variables whose value is known.
	vars map[string]word
}

// outcome is the state after a command succeeded, and after it failed.
type outcome struct{ ok, failed state }

func either(s state) outcome    { return outcome{s, s} }
func (o outcome) merged() state { return o.ok.merge(o.failed) }

// lost is the state in which nothing is known.
func lost() state { return state{dirs: []word{anyText}} }

func (s state) unreachable() bool { return len(s.dirs) == 0 }

func (s state) in(dirs ...word) state {
	if dirs = unique(dirs); len(dirs) > maxDirs {
		dirs = []word{anyText}
	}
	s.dirs = dirs
	return s
}

// maxVars bounds the cost of copying a state. Further variables are unknown.
const maxVars = 64

func (s state) with(name string, value word) state {
	vars := make(map[string]word, len(s.vars)+1)
	maps.Copy(vars, s.vars)
	delete(vars, name)
	if len(vars) < maxVars {
		vars[name] = value
	}
	s.vars = vars
	return s
}

// merge gives what is known when the shell may be in either state.
func (s state) merge(t state) state {
	switch {
	case s.unreachable():
		return t
	case t.unreachable(), s.equal(t):
		return s
	}
	both := state{vars: map[string]word{}}
	for name, a := range s.vars {
		if b, ok := t.vars[name]; ok && a == b {
			both.vars[name] = a
		}
	}
	return both.in(slices.Concat(s.dirs, t.dirs)...)
}

func (s state) equal(t state) bool {
	return slices.Equal(s.dirs, t.dirs) && maps.Equal(s.vars, t.vars)
}

// set assigns a variable. One that steers the shell or its tools ends what is understood.
func (w *bashWalker) set(s state, name string, value word, exported bool) state {
	if steers(name, exported) {
		w.opaque("")
		w.altered = true
	}
	return s.with(name, value)
}

// steers reports whether setting a variable may change what later commands do. Any exported one
// may, bar a few. Without an export, only the shell's own and those already exported can.
func steers(name string, exported bool) bool {
	if exported {
		return !among(name, "LANG LANGUAGE LC_ALL LC_CTYPE LC_COLLATE LC_TIME LC_NUMERIC TZ CI NO_COLOR FORCE_COLOR "+
			"COLUMNS NODE_ENV PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONIOENCODING PYTHONUTF8 DEBIAN_FRONTEND")
	}
	return among(name, "PATH HOME IFS ENV PWD OLDPWD CDPATH FPATH SHELL SHELLOPTS GLOBIGNORE EXECIGNORE PS4 TMPDIR "+
		"PAGER EDITOR VISUAL POSIXLY_CORRECT RANDOM SRANDOM SECONDS LINENO OPTIND HISTCMD UID EUID PPID NULLCMD READNULLCMD "+
		"ZDOTDIR WGETRC HTTP_PROXY HTTPS_PROXY ALL_PROXY http_proxy https_proxy all_proxy path cdpath fpath _") ||
		hasAnyPrefix(name, "LD_ DYLD_ BASH GIT_ XDG_ PYTHON NODE_ NPM_ npm_ PIP_ PERL RUBY CURL_ GREP_ RIPGREP_ MSYS")
}
