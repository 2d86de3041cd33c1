package agenttest

import (
	"os"
	"strconv"
	"strings"
	"syscall"
)

// Alive reports whether a process runs. One that only waits to be collected does not.
func Alive(pid int) bool {
	if stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat"); err == nil {
		return !strings.Contains(string(stat), ") Z ")
	}
	process, err := os.FindProcess(pid)
	return err == nil && process.Signal(syscall.Signal(0)) == nil
}
