package process

import (
	"bytes"
	"context"
	"iter"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// bornUnit is USER_HZ, which is the same on every Linux.
const bornUnit = 10 * time.Millisecond

func bootTime() time.Time {
	var up unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_BOOTTIME, &up) // Every supported kernel has this clock.
	return time.Now().Add(-time.Duration(up.Nano()))
}

func inSomeFamily(pid int) bool {
	var limit unix.Rlimit
	if unix.Prlimit(pid, unix.RLIMIT_LOCKS, nil, &limit) == nil && limit.Cur>>61 == 1 {
		return true
	}
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return bytes.Contains(environment, []byte(familyPrefix))
}

// descriptors calls each with the link and the target of every file that a process has open.
func descriptors(pid int, each func(link, target string)) {
	dir := "/proc/" + strconv.Itoa(pid) + "/fd/"
	entries, _ := os.ReadDir(dir) // Those of other users cannot be read.
	for _, entry := range entries {
		if target, err := os.Readlink(dir + entry.Name()); err == nil {
			each(dir+entry.Name(), target)
		}
	}
}

func openForWriting(ctx context.Context) map[int][]string {
	open := map[int][]string{}
	names, _ := os.ReadDir("/proc") // Without it, no file is known to be open.
	for _, name := range names {
		pid, err := strconv.Atoi(name.Name())
		if err != nil || ctx.Err() != nil {
			continue
		}
		descriptors(pid, func(link, target string) {
			if !strings.HasPrefix(target, "/") || strings.HasPrefix(target, "/dev/") && !strings.HasPrefix(target, "/dev/shm/") {
				return
			}
			// The link's own mode says how the file was opened.
			if info, err := os.Lstat(link); err == nil && info.Mode()&0o200 != 0 {
				open[pid] = append(open[pid], target)
			}
		})
	}
	return open
}

func portOf(_ context.Context, pids []int) uint16 {
	sockets := map[string]bool{}
	for _, pid := range pids {
		descriptors(pid, func(_, target string) {
			if inode, ok := strings.CutPrefix(target, "socket:["); ok {
				sockets[strings.TrimSuffix(inode, "]")] = true
			}
		})
	}
	for inode, port := range ListeningSockets() {
		if sockets[strconv.FormatUint(inode, 10)] {
			return port
		}
	}
	return 0
}

// ListeningSockets yields the inode and the port of each TCP socket that listens.
func ListeningSockets() iter.Seq2[uint64, uint16] {
	return func(yield func(uint64, uint16) bool) {
		for _, table := range []string{"tcp", "tcp6"} {
			text, _ := os.ReadFile("/proc/net/" + table) // A system without IPv6 has no such table.
			for line := range strings.Lines(string(text)) {
				const address, state, socket, listening = 1, 3, 9, "0A"
				if fields := strings.Fields(line); len(fields) > socket && fields[state] == listening {
					inode, _ := strconv.ParseUint(fields[socket], 10, 64)
					_, digits, _ := strings.Cut(fields[address], ":")
					if port, _ := strconv.ParseUint(digits, 16, 16); !yield(inode, uint16(port)) {
						return
					}
				}
			}
		}
	}
}
