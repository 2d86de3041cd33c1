package broker

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
)

// guard knows what in the job's folder has to stay as it is.
type guard struct {
	since time.Time
	// gaps holds each path of which there is no copy, in lower case. It is true for one that a tool can make again.
	gaps map[string]bool
	// made holds what the job has made, and touched what it has changed since the checkpoint.
	made, touched map[identity]bool
}

func newGuard() guard { return guard{made: map[identity]bool{}, touched: map[identity]bool{}} }

// follow takes in a checkpoint. With quiet set, no command has been running since before that.
func (g *guard) follow(cover limits.Cover, quiet bool) {
	if g.since, g.gaps = cover.Since, map[string]bool{}; quiet {
		clear(g.touched)
	}
	for _, path := range cover.Unsaved {
		g.gaps[strings.ToLower(path)] = false
	}
	for _, path := range cover.Rebuilt {
		g.gaps[strings.ToLower(path)] = true
	}
	for _, path := range cover.Own {
		if found, ok := statAt(unix.AT_FDCWD, path); ok {
			g.made[found.id] = true
		}
	}
}

// gapAt reports whether a path is in a gap, and whether a tool can make that again.
func (g *guard) gapAt(path string) (rebuilt, found bool) {
	for path = strings.ToLower(path); !found && len(g.gaps) > 0 && path != "/"; path = filepath.Dir(path) {
		rebuilt, found = g.gaps[path]
	}
	return rebuilt, found
}

// forName returns why nothing may be done under a path in the folder, whatever is there. Zero is no reason.
func (c *Command) forName(path string) limits.Reason {
	if !c.limits.Writes || c.witness.Sealed() {
		return limits.ReadOnly
	}
	if c.limits.Hidden.Match(path) || c.limits.Locked.Match(path) {
		return limits.Denied
	}
	folder, name := c.limits.Split(path)
	if repository, _ := limits.Repository(name); repository != "" {
		if found, ok := statAt(unix.AT_FDCWD, filepath.Join(folder, repository)); ok && !c.guard.made[found.id] {
			return limits.History
		}
	}
	return 0
}

// linkProbe is what git calls the link with which it tries a new repository's disk.
var linkProbe = regexp.MustCompile(`^t[[:alnum:]]{6}$`)

// forPutting returns why something of a kind may not come to be at a path, or be written to there.
func (c *Command) forPutting(path string, kind uint16) limits.Reason {
	if reason := c.forName(path); reason != 0 {
		return reason
	}
	folder, name := c.limits.Split(path)
	repository, rest := limits.Repository(name)
	// Git writes through a link in its own folder.
	if limits.WouldRun(folder, name, kind == unix.S_IFDIR) || repository != "" && kind == unix.S_IFLNK && !linkProbe.MatchString(rest) {
		return limits.Runs
	}
	return 0
}

// forChanging returns why what is at a path may not be changed, moved or deleted.
func (c *Command) forChanging(path string, e entry) limits.Reason {
	if reason := c.forName(path); reason != 0 {
		return reason
	}
	g := &c.guard
	folder, name := c.limits.Split(path)
	if repository, _ := limits.Repository(name); repository != "" {
		return 0 // It is the job's own.
	}
	rebuilt, unsaved := g.gapAt(path)
	own, replaceable := g.made[e.id], rebuilt && c.limits.Rebuilds
	switch {
	case limits.WouldRun(folder, name, e.folder()):
		return limits.Runs
	case unsaved && !own && !replaceable, !e.folder() && !e.regular() && !e.symlink():
		return limits.Unsaved
	case e.folder():
	case e.links > 1 && !own:
		return limits.Linked
	case !g.since.IsZero() && e.changed > g.since.UnixNano() && e.changed <= time.Now().UnixNano() && !g.touched[e.id]:
		return limits.Newer
	}
	return 0
}

// mayChange checks a change to what is at a place in the folder, and puts it on record.
func (c *Command) mayChange(p *place) error {
	if reason := c.forChanging(p.path, p.entry); reason != 0 {
		return c.refuse(reason, p.path)
	}
	c.guard.touched[p.id] = true
	c.witness.Wrote(p.path)
	return nil
}

// mayPut does the same for putting something there, over whatever is there now.
func (c *Command) mayPut(p *place, kind uint16) error {
	if reason := c.forPutting(p.path, kind); reason != 0 {
		return c.refuse(reason, p.path)
	}
	if p.exists {
		return c.mayChange(p)
	}
	c.witness.Wrote(p.path)
	return nil
}

// mayCarry checks the move of all that a folder holds, and puts it on record.
func (c *Command) mayCarry(from, to string) error {
	var names []string
	err := filepath.WalkDir(from, func(path string, _ fs.DirEntry, err error) error {
		found, ok := statAt(unix.AT_FDCWD, path)
		if err != nil || !ok {
			return c.refuse(limits.Unsaved, path)
		}
		moved := to + path[len(from):]
		if reason := c.forChanging(path, found); reason != 0 && reason != limits.Newer {
			return c.refuse(reason, path)
		}
		if reason := c.forPutting(moved, found.kind); reason != 0 {
			return c.refuse(reason, moved)
		}
		// A repository of the job's own stays one under any parent.
		if names = append(names, path, moved); filepath.Base(path) == ".git" && path != from {
			return fs.SkipDir
		}
		return nil
	})
	if err == nil && strings.EqualFold(filepath.Base(from), ".git") {
		err = c.refuse(limits.Runs, from)
	}
	for i := 0; err == nil && i < len(names); i++ {
		c.witness.Wrote(names[i])
	}
	return err
}

// made records what is at a place as the job's own, unless creating it failed with err. It returns err.
func (c *Command) made(p *place, err error) error {
	if found, ok := statAt(p.dir, p.name); ok && err == nil {
		c.guard.made[found.id], c.guard.touched[found.id] = true, true
	}
	return err
}

// refuse tells the witness, and returns the error for the caller.
func (c *Command) refuse(reason limits.Reason, what string) error {
	c.witness.Refused(limits.Refusal{Reason: reason, What: what})
	return unix.EACCES
}

// leave lets Landlock decide on a change that is not the broker's to make.
func (c *Command) leave(p *place) error {
	if p.zone == outside && filepath.IsAbs(p.path) && !strings.HasPrefix(p.path, "/dev/") && !strings.HasPrefix(p.path, "/proc/") {
		_ = c.refuse(limits.Outside, p.path)
	}
	return errCarryOn
}
