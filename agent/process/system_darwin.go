package process

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const (
	ioctlUnread = 0x4004667f // FIONREAD in sys/filio.h.
	zombie      = 5          // SZOMB in sys/proc.h.
)

// ownProgram returns the path by which the guard runs this program. macOS cannot
// run a descriptor, so there is no file to hold.
func ownProgram() (string, *os.File, error) {
	path, err := os.Executable()
	return path, nil, err
}

func processTable() ([]entry, error) {
	rows, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	if err != nil {
		return nil, err
	}
	table := make([]entry, len(rows))
	for i := range rows {
		table[i] = entryOf(&rows[i])
	}
	return table, nil
}

func lookUp(pid int) (entry, bool) {
	row, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return entry{}, false
	}
	return entryOf(row), true
}

func entryOf(row *unix.KinfoProc) entry {
	e := entry{
		pid:    int(row.Proc.P_pid),
		parent: int(row.Eproc.Ppid),
		born:   uint64(row.Proc.P_starttime.Nano()),
		dead:   row.Proc.P_stat == zombie,
	}
	// Pid 0, the kernel, would be taken to mean this process.
	if e.pid > 0 {
		e.session, _ = unix.Getsid(e.pid)
	}
	return e
}

// brand has nothing to do on macOS, where one process cannot read another's limits.
func (*family) brand(int) {}

func (f *family) marked(pid int) bool {
	block, _ := unix.SysctlRaw("kern.procargs2", pid)
	return f.named(block)
}

// watchForks calls note whenever the process starts a child, and at each patrol,
// until it exits. macOS hides the environment of its own programs, so one of those
// left behind by a shell is known only by that shell's session, which has to be
// noted while the shell lives.
func watchForks(pid int, note func()) {
	queue, err := unix.Kqueue()
	if err != nil {
		return
	}
	defer func() { _ = unix.Close(queue) }()
	events := []unix.Kevent_t{{
		Ident: uint64(pid), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD | unix.EV_CLEAR,
		Fflags: unix.NOTE_FORK | unix.NOTE_EXIT,
	}}
	if _, err := unix.Kevent(queue, events, nil, nil); err != nil {
		return
	}
	timeout := unix.NsecToTimespec(patrol.Nanoseconds())
	for e, ok := lookUp(pid); ok && !e.dead; e, ok = lookUp(pid) {
		note()
		n, err := unix.Kevent(queue, nil, events, &timeout)
		if err != nil && !errors.Is(err, unix.EINTR) || n > 0 && events[0].Fflags&unix.NOTE_EXIT != 0 {
			return
		}
	}
}

// adopt has nothing to do on macOS, where no process is looked into.
func adopt(*family, int) (disown func()) { return func() {} }

// describe takes for an app what the system has opened as one, as `open` has it do. No descendant can be in the
// system's session.
func describe(living []entry) (members []member) {
	for _, e := range living {
		members = append(members, member{pid: e.pid, parent: e.parent, shows: e.session == 1})
	}
	return members
}
