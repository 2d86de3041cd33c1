package broker

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
)

// pair finds the two places of a move or a link. Nothing crosses the folder's edge by one: the broker
// could not be sure of what it carried. Tools copy instead, as they do between disks.
func (r *request) pair(a, b argument) (from, to *place, err error) {
	if from, err = r.locate(a); err == nil {
		to, err = r.locate(b.itself())
	}
	switch {
	case err != nil:
	case !from.exists:
		err = unix.ENOENT
	case from.zone == free && to.zone == free:
		err = errCarryOn
	case to.zone == outside:
		err = r.refuse(limits.Outside, to.path)
	case from.zone != to.zone, from.zone == kept && !from.regular():
		err = unix.EXDEV
	case to.slash && !from.folder():
		err = unix.ENOTDIR
	}
	return from, to, err
}

func (r *request) link(a, b argument, flags int) error {
	if flags&unix.AT_SYMLINK_FOLLOW == 0 {
		a = a.itself()
	}
	from, to, err := r.pair(a, b)
	if err == nil && to.exists {
		err = unix.EEXIST
	}
	if err == nil && from.zone == inFolder {
		// The new name would be a way to write to the file.
		if err = r.mayPut(from, from.kind); err == nil {
			err = r.mayPut(to, from.kind)
		}
	}
	if err != nil {
		return err
	}
	return r.made(to, unix.Linkat(from.dir, from.name, to.dir, to.name, 0))
}

func (r *request) rename(a, b argument, flags int) error {
	from, to, err := r.pair(a.itself(), b)
	switch {
	case err != nil:
		return err
	case flags&^unix.RENAME_NOREPLACE != 0:
		return unix.EINVAL
	case to.exists && flags != 0:
		return unix.EEXIST
	case from.zone != inFolder:
	case slices.Contains(r.limits.Folders, from.path) || slices.Contains(r.limits.Folders, to.path):
		return r.refuse(limits.Outside, from.path)
	case from.path == to.path+".lock" && strings.HasSuffix(to.path, "/.git/config") && r.forName(to.path) == 0:
		return r.configureGit(from, to)
	default:
		if err = r.mayChange(from); err == nil {
			err = r.mayPut(to, from.kind)
		}
		if err == nil && from.folder() {
			err = r.mayCarry(from.path, to.path)
		}
		if err != nil {
			return err
		}
	}
	return unix.Renameat2(from.dir, from.name, to.dir, to.name, uint(flags))
}

// configureGit replaces the config of a repository of the job's own, if the new one runs nothing. It
// writes a copy, since the caller may still have the original open.
func (c *Command) configureGit(lock, config *place) error {
	const mostConfig = 64 << 10
	if !lock.regular() {
		return unix.EINVAL
	}
	file, err := os.Open(lock.path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, mostConfig))
	if err != nil || len(text) == mostConfig || !limits.HarmlessGitConfig(text) {
		return c.refuse(limits.Runs, config.path)
	}
	if err := errors.Join(os.Remove(lock.path), os.WriteFile(lock.path, text, 0o644)); err != nil {
		return err
	}
	return os.Rename(lock.path, config.path)
}
