package broker

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_X86_64

// olderCalls are those that newer processors do without.
func olderCalls() []call {
	const microseconds, seconds = 1000, 0
	return []call{
		{number: unix.SYS_OPEN, opens: true, when: []condition{hasAny(1, writingFlags)}, serve: func(r *request) error {
			return r.open(r.named(0), r.int(1), r.mode(2))
		}},
		{number: unix.SYS_CREAT, serve: func(r *request) error {
			return r.open(r.named(0), unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC, r.mode(1))
		}},
		{number: unix.SYS_MKDIR, serve: func(r *request) error { return r.mkdir(r.named(0), r.mode(1)) }},
		{number: unix.SYS_UNLINK, serve: func(r *request) error { return r.remove(r.named(0), 0) }},
		{number: unix.SYS_RMDIR, serve: func(r *request) error { return r.remove(r.named(0), unix.AT_REMOVEDIR) }},
		{number: unix.SYS_SYMLINK, serve: func(r *request) error { return r.symlink(r.args[0], r.named(1)) }},
		{number: unix.SYS_LINK, serve: func(r *request) error { return r.link(r.named(0), r.named(1), 0) }},
		{number: unix.SYS_RENAME, serve: func(r *request) error { return r.rename(r.named(0), r.named(1), 0) }},
		{number: unix.SYS_ACCESS, when: []condition{hasAny(1, unix.W_OK)}, serve: func(r *request) error { return r.access(r.named(0)) }},
		{number: unix.SYS_CHMOD, serve: func(r *request) error { return r.chmod(r.named(0), r.mode(1)) }},
		{number: unix.SYS_CHOWN, serve: func(r *request) error { return r.chown(r.named(0), r.int(1), r.int(2)) }},
		{number: unix.SYS_LCHOWN, serve: func(r *request) error { return r.chown(r.named(0).itself(), r.int(1), r.int(2)) }},
		{number: unix.SYS_UTIME, serve: func(r *request) error { return r.setTimes(r.named(0), r.args[1], seconds) }},
		{number: unix.SYS_UTIMES, serve: func(r *request) error { return r.setTimes(r.named(0), r.args[1], microseconds) }},
		{number: unix.SYS_FUTIMESAT, serve: func(r *request) error { return r.setTimes(r.at(0, 1), r.args[2], microseconds) }},
	}
}
