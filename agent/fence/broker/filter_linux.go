package broker

import (
	"encoding/binary"
	"slices"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// newestCall is the last system call that has been thought through. Later ones do not exist in the fence.
const newestCall = unix.SYS_FCHMODAT2

// Where a filter finds things in struct seccomp_data.
const numberAt, architectureAt, argumentsAt = 0, 4, 16

// condition is a test of the low half of one argument.
type condition struct {
	argument int
	mask     uint32
	value    uint32
	unless   bool
}

func is(argument int, value uint32) condition { return condition{argument, ^uint32(0), value, false} }
func isNot(argument int, value uint32) condition {
	return condition{argument, ^uint32(0), value, true}
}
func hasAny(argument int, bits uint32) condition { return condition{argument, bits, 0, true} }

// rule gives a verdict on a system call if all its conditions hold. The first such rule decides.
type rule struct {
	call    uint32
	verdict uint32
	when    []condition
}

func refuse(errno unix.Errno, call uint32, when ...condition) rule {
	return rule{call, unix.SECCOMP_RET_ERRNO | uint32(errno), when}
}

func allow(call uint32, when ...condition) rule { return rule{call, unix.SECCOMP_RET_ALLOW, when} }

// fixedRules need no broker.
func fixedRules() []rule {
	const socketType, ioctlType, terminal = 0xf, 0xff00, 'T' << 8
	stream, packets := condition{1, socketType, unix.SOCK_STREAM, false}, condition{1, socketType, unix.SOCK_SEQPACKET, false}
	rules := []rule{
		// A datagram needs no connection, and so would pass the broker by. So would TCP's fast open.
		allow(unix.SYS_SOCKETPAIR, is(0, unix.AF_UNIX), stream), allow(unix.SYS_SOCKETPAIR, is(0, unix.AF_UNIX), packets),
		allow(unix.SYS_SOCKET, is(0, unix.AF_UNIX), stream), allow(unix.SYS_SOCKET, is(0, unix.AF_UNIX), packets),
		allow(unix.SYS_SOCKET, is(0, unix.AF_INET), stream, is(2, 0)), allow(unix.SYS_SOCKET, is(0, unix.AF_INET), stream, is(2, unix.IPPROTO_TCP)),
		allow(unix.SYS_SOCKET, is(0, unix.AF_INET6), stream, is(2, 0)), allow(unix.SYS_SOCKET, is(0, unix.AF_INET6), stream, is(2, unix.IPPROTO_TCP)),
		refuse(unix.EACCES, unix.SYS_SOCKET), refuse(unix.EACCES, unix.SYS_SOCKETPAIR),
		refuse(unix.EOPNOTSUPP, unix.SYS_SENDTO, hasAny(3, unix.MSG_FASTOPEN)),
		refuse(unix.EOPNOTSUPP, unix.SYS_SENDMSG, hasAny(2, unix.MSG_FASTOPEN)),
		refuse(unix.EOPNOTSUPP, unix.SYS_SENDMMSG, hasAny(3, unix.MSG_FASTOPEN)),
		// A route in a packet's options could lead a connection off this computer.
		refuse(unix.EPERM, unix.SYS_SETSOCKOPT, is(1, unix.IPPROTO_IP), is(2, unix.IP_OPTIONS)),
		refuse(unix.EPERM, unix.SYS_SETSOCKOPT, is(1, unix.IPPROTO_IPV6), is(2, unix.IPV6_RTHDR)),
		refuse(unix.EPERM, unix.SYS_SETSOCKOPT, is(1, unix.IPPROTO_IPV6), is(2, unix.IPV6_2292PKTOPTIONS)),
		// Many others change a file that is only open for reading.
		allow(unix.SYS_IOCTL, condition{1, ioctlType, terminal, false}, isNot(1, unix.TIOCSTI), isNot(1, unix.TIOCLINUX)),
		allow(unix.SYS_IOCTL, is(1, unix.FICLONE)), refuse(unix.ENOTTY, unix.SYS_IOCTL),
		// These would have the kernel signal another process.
		refuse(unix.EPERM, unix.SYS_FCNTL, is(1, unix.F_SETOWN)), refuse(unix.EPERM, unix.SYS_FCNTL, is(1, unix.F_SETOWN_EX)),
		refuse(unix.EPERM, unix.SYS_PRLIMIT64, isNot(0, 0)),
		// A second listener could answer in the broker's place once that has gone.
		refuse(unix.EPERM, unix.SYS_SECCOMP, hasAny(1, unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)),
	}
	for _, call := range []uint32{
		unix.SYS_OPENAT2, unix.SYS_IO_URING_SETUP, unix.SYS_PIDFD_SEND_SIGNAL, unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_FANOTIFY_INIT,
		unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL,
		unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
		unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
		unix.SYS_SYSLOG, unix.SYS_SETNS,
	} {
		rules = append(rules, refuse(unix.ENOSYS, call))
	}
	return rules
}

// filter returns the seccomp program. With reads set, the broker is also handed files that are opened for reading.
func filter(reads bool) string {
	rules := fixedRules()
	for _, call := range calls() {
		if reads && call.opens {
			call.when = nil
		}
		rules = append(rules, rule{call.number, unix.SECCOMP_RET_USER_NOTIF, call.when})
	}
	program := []bpf.Instruction{
		bpf.LoadAbsolute{Off: architectureAt, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: architecture, SkipTrue: 2},
		bpf.LoadAbsolute{Off: numberAt, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpLessOrEqual, Val: newestCall, SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
	}
	for _, r := range rules {
		program = append(program, r.instructions()...)
	}
	raw, err := bpf.Assemble(append(program, bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW}))
	code, failure := binary.Append(nil, binary.NativeEndian, raw)
	if err != nil || failure != nil {
		panic("the seccomp filter is malformed") // It is made of constants.
	}
	return string(code)
}

// instructions expects the call's number in the accumulator, and leaves it there.
func (r rule) instructions() []bpf.Instruction {
	body := []bpf.Instruction{bpf.RetConstant{Val: r.verdict}}
	for _, c := range slices.Backward(r.when) {
		fails := bpf.JumpNotEqual
		if c.unless {
			fails = bpf.JumpEqual
		}
		body = append([]bpf.Instruction{
			bpf.LoadAbsolute{Off: uint32(argumentsAt + 8*c.argument), Size: 4},
			bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: c.mask},
			bpf.JumpIf{Cond: fails, Val: c.value, SkipTrue: uint8(len(body))},
		}, body...)
	}
	if r.when != nil {
		body = append(body, bpf.LoadAbsolute{Off: numberAt, Size: 4})
	}
	return append([]bpf.Instruction{bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: r.call, SkipTrue: uint8(len(body))}}, body...)
}
