package command

import (
	"slices"
	"strings"
)

func (c *collector) git(args []word, s state) {
	global := leadingOptions(args, "PC:c:", "no-pager version git-dir= work-tree=")
	for _, dir := range global.values("C") {
		s = c.enterReal(s, dir)
	}
	plain := global.understood() && !global.has("c git-dir work-tree")
	if len(global.operands) == 0 {
		if !plain {
			c.opaque("git")
		}
		return
	}
	sub, rest := string(global.operands[0]), global.operands[1:]
	if files, ok := gitReads(sub, rest); ok && plain {
		c.touch(s, Read, append([]word{"."}, files...)...)
		return
	}
	if files, ok := gitRewrites(sub, rest); ok && plain {
		c.touch(s, Write, files...)
	} else if gitDiscards(sub, rest) {
		c.touch(s, DiscardHistory, ".")
	}
	switch sub {
	case "clone", "fetch", "pull", "push", "ls-remote":
		c.reach(gitRemotes(rest)...)
	case "rm":
		if !anyOf(rest, "--cached") {
			c.touch(s, Delete, append(parseOptions(rest, "rfq", "").operands, anyText)...)
		}
	case "mv":
		c.touch(s, Move, parseOptions(rest, "fkv", "").operands...)
	}
	// Whatever changes a repository may run its hooks, and what it does under .git is not followed.
	everyday := among(sub, "add commit init branch tag stash switch checkout restore reset clean merge rm mv fetch pull push clone")
	runs := slices.ContainsFunc(rest, func(a word) bool {
		return a.mayBeOption() || hasAnyPrefix(string(a), "--upl --rec --exe --con --tem ext::") ||
			sub == "clone" && hasAnyPrefix(string(a), "-u -c")
	})
	c.add(Effect{Kind: Program, Names: []string{"git"}, Opaque: !plain || !everyday || runs})
}

// gitReads reports whether a sub-command only looks, and gives the operands that may be files
// outside the working folder.
func gitReads(sub string, args []word) ([]word, bool) {
	var o options
	switch {
	case among(sub, "status log diff show blame shortlog rev-parse rev-list ls-files ls-tree describe merge-base"):
		o = parseOptions(args, "abceimopqrstvwzMn:u?U?S:G:L:#",
			"short branch porcelain oneline graph all decorate stat shortstat numstat name-only name-status summary cached "+
				"staged patch no-patch color no-color format pretty date= since= until= author= grep= max-count= reverse follow "+
				"no-merges abbrev-ref abbrev-commit show-toplevel is-inside-work-tree git-dir verify count tags others "+
				"exclude-standard ignored untracked-files word-diff unified check quiet exit-code diff-filter= no-ext-diff")
		outside := slices.DeleteFunc(o.operands, func(a word) bool {
			return !a.unknown() && !hasAnyPrefix(string(a), "/ ..") && !strings.Contains(string(a), "/..") && !hasDrive(string(a))
		})
		return outside, o.understood()
	case among(sub, "branch tag remote"):
		o = parseOptions(args, "alrv", "all list remotes verbose show-current")
		return nil, o.understood() && len(o.operands) == 0
	case sub == "stash":
		return nil, slices.Equal(args, []word{"list"})
	case sub == "reflog":
		o = parseOptions(args, "n:#", "oneline")
		return nil, o.understood() && len(o.operands) == 0
	}
	return nil, false
}

// gitRewrites gives the files that a sub-command writes from the index, if that is all that it does.
func gitRewrites(sub string, args []word) ([]word, bool) {
	if len(args) > 0 && args[0] == "--" && among(sub, "checkout restore") {
		args = args[1:]
	} else if sub != "restore" {
		return nil, false
	}
	return args, len(args) > 0 && !slices.ContainsFunc(args, func(a word) bool {
		return !a.literal() || hasAnyPrefix(string(a), "- :") || strings.ContainsAny(string(a), "*?[")
	})
}

// gitDiscards reports whether a sub-command throws away commits or work that was never committed.
func gitDiscards(sub string, args []word) bool {
	// Git takes any start of a long option for the option.
	flag := func(short, long string) bool {
		return slices.ContainsFunc(args, func(a word) bool {
			if name, ok := strings.CutPrefix(string(a), "--"); ok {
				name, _, _ = strings.Cut(name, "=")
				return name != "" && strings.Contains(" "+long, " "+name)
			}
			return strings.HasPrefix(string(a), "-") && a.has(short)
		})
	}
	switch sub {
	case "rebase", "filter-branch", "filter-repo", "prune", "update-ref":
		return true
	case "reset":
		return flag("", "hard merge keep") || slices.ContainsFunc(args, func(a word) bool { return a.has("~^@") })
	case "clean":
		return !anyOf(args, "-n -nd -dn --dry-run") || flag("e", "exclude no-dry-run")
	case "restore":
		return !flag("S", "staged") || flag("W", "worktree")
	case "checkout":
		names := operandNames(args)
		paths := len(names) > 1 || len(names) == 1 && strings.ContainsAny(names[0], ".*")
		return flag("fB", "force ours theirs") || anyOf(args, "--") || paths && !flag("b", "")
	case "switch":
		return flag("fC", "force-create discard-changes")
	case "branch", "tag":
		return flag("dDfMC", "delete force")
	case "commit":
		return flag("", "amend")
	case "gc":
		return flag("", "prune")
	case "push":
		return flag("fd", "force-with-lease force-if-includes delete mirror prune") ||
			slices.ContainsFunc(args, func(a word) bool { return hasAnyPrefix(string(a), "+ :") })
	case "stash", "reflog", "worktree":
		return len(args) > 0 && among(string(args[0]), "drop clear expire delete remove")
	}
	return false
}

// gitRemotes picks the arguments that spell a server out, as a URL or as user@host:path.
func gitRemotes(args []word) []word {
	var remotes []word
	for _, a := range args {
		if host, _, ok := strings.Cut(string(a), ":"); strings.Contains(string(a), "://") {
			remotes = append(remotes, a)
		} else if ok && strings.Contains(host, "@") {
			remotes = append(remotes, word(host))
		}
	}
	return remotes
}
