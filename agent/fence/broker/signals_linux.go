package broker

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
)

// signal lets a command signal the processes of its fence, which include the servers of earlier commands.
func (r *request) signal() error {
	targets := []int{r.int(0)}
	if r.int(0) <= 0 && r.int(0) != -1 {
		targets = r.group(-r.int(0))
	}
	for _, pid := range targets {
		var brand unix.Rlimit
		if err := unix.Prlimit(pid, unix.RLIMIT_RSS, nil, &brand); pid > 0 && errors.Is(err, unix.ESRCH) && len(targets) == 1 {
			return err
		} else if pid <= 0 || brand.Max != r.brand && !errors.Is(err, unix.ESRCH) {
			_ = r.refuse(limits.Signal, strconv.Itoa(pid))
			return unix.EPERM
		}
	}
	return errCarryOn
}

// group lists the members of a process group, or given zero of the caller's.
func (c *caller) group(id int) (members []int) {
	if id == 0 {
		id, _ = unix.Getpgid(int(c.pid))
	}
	names, err := os.ReadDir("/proc")
	if err != nil || id <= 0 {
		return []int{-1}
	}
	for _, name := range names {
		if pid, err := strconv.Atoi(name.Name()); err == nil {
			if group, _ := unix.Getpgid(pid); group == id {
				members = append(members, pid)
			}
		}
	}
	return members
}
