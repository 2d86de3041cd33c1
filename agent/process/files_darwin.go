package process

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const bornUnit = time.Nanosecond

func bootTime() time.Time { return time.Unix(0, 0) }

func inSomeFamily(pid int) bool {
	block, _ := unix.SysctlRaw("kern.procargs2", pid)
	return bytes.Contains(block, []byte(familyPrefix))
}

// lsof returns what the system's own tool prints. It fails when it finds nothing.
func lsof(ctx context.Context, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "/usr/sbin/lsof", append([]string{"-n", "-P", "-w"}, args...)...)
	cmd.Env = []string{"LC_ALL=en_US.UTF-8"} // Otherwise it escapes the letters of other languages.
	out, _ := cmd.Output()
	return string(out)
}

func openForWriting(ctx context.Context) map[int][]string {
	open := map[int][]string{}
	var pid int
	var writes bool
	for line := range strings.Lines(lsof(ctx, "-F", "pan", "-u", strconv.Itoa(os.Getuid()))) {
		switch value := strings.TrimSuffix(line[1:], "\n"); line[0] {
		case 'p':
			pid, _ = strconv.Atoi(value)
		case 'a':
			writes = value == "w" || value == "u"
		case 'n':
			if writes && strings.HasPrefix(value, "/") {
				open[pid] = append(open[pid], value)
			}
		}
	}
	return open
}

func portOf(ctx context.Context, pids []int) uint16 {
	var list []string
	for _, pid := range pids {
		list = append(list, strconv.Itoa(pid))
	}
	for line := range strings.Lines(lsof(ctx, "-Fn", "-P", "-a", "-iTCP", "-sTCP:LISTEN", "-p", strings.Join(list, ","))) {
		if port, err := strconv.ParseUint(strings.TrimSpace(line[strings.LastIndexByte(line, ':')+1:]), 10, 16); err == nil {
			return uint16(port)
		}
	}
	return 0
}
