package broker

import (
	"sync"

	"golang.org/x/sys/unix"
)

// call is a system call that is handed to the broker, if its conditions hold.
type call struct {
	number uint32
	serve  func(*request) error
	when   []condition
	// opens is set for one that opens a file, and waits for one that can take long.
	opens, waits bool
}

const writingFlags = unix.O_WRONLY | unix.O_RDWR | unix.O_CREAT | unix.O_TRUNC

func calls() []call {
	return append(olderCalls(), []call{
		{number: unix.SYS_OPENAT, opens: true, when: []condition{hasAny(2, writingFlags)}, serve: func(r *request) error {
			return r.open(r.at(0, 1), r.int(2), r.mode(3))
		}},
		{number: unix.SYS_MKDIRAT, serve: func(r *request) error { return r.mkdir(r.at(0, 1), r.mode(2)) }},
		{number: unix.SYS_UNLINKAT, serve: func(r *request) error { return r.remove(r.at(0, 1), r.int(2)) }},
		{number: unix.SYS_SYMLINKAT, serve: func(r *request) error { return r.symlink(r.args[0], r.at(1, 2)) }},
		{number: unix.SYS_LINKAT, serve: func(r *request) error { return r.link(r.at(0, 1), r.at(2, 3), r.int(4)) }},
		{number: unix.SYS_RENAMEAT, serve: func(r *request) error { return r.rename(r.at(0, 1), r.at(2, 3), 0) }},
		{number: unix.SYS_RENAMEAT2, serve: func(r *request) error { return r.rename(r.at(0, 1), r.at(2, 3), r.int(4)) }},
		{number: unix.SYS_FACCESSAT, when: []condition{hasAny(2, unix.W_OK)}, serve: func(r *request) error { return r.access(r.at(0, 1)) }},
		{number: unix.SYS_FACCESSAT2, when: []condition{hasAny(2, unix.W_OK)}, serve: func(r *request) error { return r.access(r.at(0, 1)) }},

		{number: unix.SYS_TRUNCATE, serve: func(r *request) error { return r.truncate(r.named(0), int64(r.args[1])) }},
		{number: unix.SYS_FCHMOD, serve: func(r *request) error { return r.chmod(r.opened(0), r.mode(1)) }},
		{number: unix.SYS_FCHMODAT, serve: func(r *request) error { return r.chmod(r.at(0, 1), r.mode(2)) }},
		{number: unix.SYS_FCHMODAT2, serve: func(r *request) error { return r.chmod(r.at(0, 1).with(r.int(3)), r.mode(2)) }},
		{number: unix.SYS_FCHOWN, serve: func(r *request) error { return r.chown(r.opened(0), r.int(1), r.int(2)) }},
		{number: unix.SYS_FCHOWNAT, serve: func(r *request) error { return r.chown(r.at(0, 1).with(r.int(4)), r.int(2), r.int(3)) }},
		{number: unix.SYS_UTIMENSAT, serve: func(r *request) error { return r.setTimes(r.at(0, 1).with(r.int(3)), r.args[2], 1) }},
		{number: unix.SYS_SETXATTR, serve: func(r *request) error { return r.setAttribute(r.named(0)) }},
		{number: unix.SYS_LSETXATTR, serve: func(r *request) error { return r.setAttribute(r.named(0).itself()) }},
		{number: unix.SYS_FSETXATTR, serve: func(r *request) error { return r.setAttribute(r.opened(0)) }},
		{number: unix.SYS_REMOVEXATTR, serve: func(r *request) error { return r.removeAttribute(r.named(0)) }},
		{number: unix.SYS_LREMOVEXATTR, serve: func(r *request) error { return r.removeAttribute(r.named(0).itself()) }},
		{number: unix.SYS_FREMOVEXATTR, serve: func(r *request) error { return r.removeAttribute(r.opened(0)) }},

		{number: unix.SYS_CONNECT, waits: true, serve: (*request).connect},
		{number: unix.SYS_BIND, serve: (*request).bind},
		{number: unix.SYS_LISTEN, serve: (*request).listen},

		{number: unix.SYS_KILL, serve: (*request).signal},
		{number: unix.SYS_TKILL, serve: (*request).signal},
		{number: unix.SYS_TGKILL, serve: (*request).signal},
		{number: unix.SYS_RT_SIGQUEUEINFO, serve: (*request).signal},
		{number: unix.SYS_RT_TGSIGQUEUEINFO, serve: (*request).signal},
	}...)
}

var callsByNumber = sync.OnceValue(func() map[uint32]call {
	all := map[uint32]call{}
	for _, call := range calls() {
		all[call.number] = call
	}
	return all
})
