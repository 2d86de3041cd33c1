//go:build unix

package process

import (
	"os"
	"syscall"
)

// surveyor returns the living members of one family.
type surveyor func() ([]entry, error)

// gone reports whether no member is left. It looks twice, because the table is
// not read in an instant: one look can miss a process that forks and exits.
func (survey surveyor) gone() bool {
	for range 2 {
		if members, err := survey(); err != nil || len(members) > 0 {
			return false
		}
	}
	return true
}

// end asks the members to leave, and then makes them.
func (survey surveyor) end() {
	// A frozen process has to be woken to act on the request.
	survey.signal(syscall.SIGTERM, syscall.SIGCONT)
	if eventually(grace, survey.gone) {
		return
	}
	eventually(grace, func() bool {
		survey.signal(syscall.SIGKILL)
		return survey.gone()
	})
}

func (survey surveyor) signal(signals ...syscall.Signal) {
	members, _ := survey()
	for _, member := range members {
		member.signal(signals)
	}
}

// signal does nothing if the pid has passed to another process. On Linux the
// handle is a pidfd, so that cannot happen between the check and the signal either.
func (e entry) signal(signals []syscall.Signal) {
	handle, err := os.FindProcess(e.pid)
	if err != nil {
		return
	}
	defer func() { _ = handle.Release() }()
	if now, ok := lookUp(e.pid); ok && now.born == e.born {
		for _, s := range signals {
			_ = handle.Signal(s)
		}
	}
}
