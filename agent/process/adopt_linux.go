package process

import (
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
)

// adopt makes this program the parent of its descendants' orphans, and collects those of one family as
// they exit. The family's first member is not an orphan.
func adopt(f *family, first int) (disown func()) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Without it, a fence refuses what an orphan asks.
	exits, done := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(exits, unix.SIGCHLD)
	collect := func() {
		table, _ := processTable() // The next exit brings another try.
		for _, e := range table {
			if e.dead && e.parent == os.Getpid() && e.pid != first && f.marked(e.pid) {
				_, _ = unix.Wait4(e.pid, nil, unix.WNOHANG, nil)
			}
		}
	}
	go func() {
		defer close(done)
		for range exits {
			collect()
		}
		collect()
	}()
	return func() {
		signal.Stop(exits)
		close(exits)
		<-done
	}
}
