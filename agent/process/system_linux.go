package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const ioctlUnread = unix.TIOCINQ

// ownProgram returns the path by which the guard runs this program, and a file
// to give it as descriptor 3. That works even after an upgrade has replaced the file.
func ownProgram() (string, *os.File, error) {
	held, err := os.Open("/proc/self/exe")
	return "/proc/self/fd/3", held, err
}

func processTable() ([]entry, error) {
	names, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	var table []entry
	for _, name := range names {
		if pid, err := strconv.Atoi(name.Name()); err == nil {
			if e, ok := lookUp(pid); ok {
				table = append(table, e)
			}
		}
	}
	return table, nil
}

func lookUp(pid int) (entry, bool) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	// These are the fields of proc_pid_stat(5) after the name, which may hold any character.
	const state, parent, session, threads, born = 0, 1, 3, 17, 19
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) <= born {
		return entry{}, false
	}
	// A process whose first thread has exited shows as a zombie while the others run.
	e := entry{pid: pid, dead: fields[state] == "X" || fields[state] == "Z" && fields[threads] == "1"}
	e.parent, _ = strconv.Atoi(fields[parent])
	e.session, _ = strconv.Atoi(fields[session])
	e.born, _ = strconv.ParseUint(fields[born], 10, 64)
	return e, true
}

// brand also stores the marker as the limit on file locks, which Linux hands down
// but does not enforce. Unlike the environment, that survives env -i and servers
// that overwrite theirs to set a title.
func (f *family) brand(pid int) {
	var limit unix.Rlimit
	if !f.Alone && unix.Prlimit(pid, unix.RLIMIT_LOCKS, nil, &limit) == nil {
		limit.Cur = f.Marker
		_ = unix.Prlimit(pid, unix.RLIMIT_LOCKS, &limit, nil)
	}
}

func (f *family) marked(pid int) bool {
	var limit unix.Rlimit
	if unix.Prlimit(pid, unix.RLIMIT_LOCKS, nil, &limit) == nil && limit.Cur == f.Marker {
		return true
	}
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return f.named(environment)
}

// watchForks has nothing to do on Linux, where every descendant shows the marker.
func watchForks(int, func()) {}
