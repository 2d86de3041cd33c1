package wrapper

import (
	"os"
	"runtime"
	"syscall"
	"unsafe"
)

const closeOnExec = syscall.MSG_CMSG_CLOEXEC

// Package unix has these, but it needs package strings.
const (
	noNewPrivileges      = 38
	capabilitiesVersion  = 0x20080522
	landlockRestrictSelf = 446
	setFilter            = 1
	// The filter gets a listener, and only a fatal signal ends a wait for its answer.
	filterFlags = 1<<3 | 1<<5
)

// confine binds this thread, and all that descends from it, for good.
func confine(line Line, ruleset int, filter string) error {
	if _, _, errno := syscall.RawSyscall6(syscall.SYS_PRCTL, noNewPrivileges, 1, 0, 0, 0, 0); errno != 0 {
		return os.NewSyscallError("prctl", errno)
	}
	header, none := [2]uint32{capabilitiesVersion}, [6]uint32{}
	if _, _, errno := syscall.RawSyscall(syscall.SYS_CAPSET, uintptr(unsafe.Pointer(&header)), uintptr(unsafe.Pointer(&none)), 0); errno != 0 {
		return os.NewSyscallError("capset", errno)
	}
	if _, _, errno := syscall.RawSyscall(landlockRestrictSelf, uintptr(ruleset), 0, 0); errno != 0 {
		return os.NewSyscallError("landlock", errno)
	}
	code := []byte(filter)
	program := syscall.SockFprog{Len: uint16(len(code) / 8), Filter: (*syscall.SockFilter)(unsafe.Pointer(&code[0]))}
	seccomp := map[string]uintptr{"amd64": 317, "arm64": 277}[runtime.GOARCH]
	listener, _, errno := syscall.RawSyscall(seccomp, setFilter, filterFlags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return os.NewSyscallError("seccomp", errno)
	}
	return line.send(int(listener))
}
