package instance

import (
	"encoding/gob"
	"errors"
	"io"
	"net"
	"time"
)

// maxLaunchSize is above what any system lets a command line hold.
const maxLaunchSize = 8 << 20

// handOver succeeds once the running app has taken the launch. The encoding is
// gob because it keeps a file name that is not UTF-8 as it is.
func handOver(dir string, launch Launch, deadline time.Time) error {
	path, err := address(dir)
	if err != nil {
		return err
	}
	conn, err := net.DialTimeout("unix", path, time.Until(deadline))
	if err != nil {
		return err
	}
	defer conn.Close()
	yieldForeground()
	if err := errors.Join(conn.SetDeadline(deadline), gob.NewEncoder(conn).Encode(launch)); err != nil {
		return err
	}
	_, err = conn.Read(make([]byte, 1))
	return err
}

func (in *Instance) accept() {
	for {
		conn, err := in.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(retryInterval) // Descriptors may have run out for now.
		default:
			in.serving.Go(func() { in.receive(conn) })
		}
	}
}

func (in *Instance) receive(conn net.Conn) {
	done := make(chan struct{})
	defer close(done)
	defer conn.Close()
	in.serving.Go(func() {
		select {
		case <-in.closing:
			_ = conn.SetReadDeadline(time.Now())
		case <-done:
		}
	})

	var launch Launch
	if gob.NewDecoder(io.LimitReader(conn, maxLaunchSize)).Decode(&launch) != nil {
		return
	}
	// A sender that gives up reports a failure, so its job must not start later.
	gone := make(chan struct{})
	in.serving.Go(func() {
		_, _ = conn.Read(make([]byte, 1))
		close(gone)
	})
	select {
	case in.launches <- launch:
		_, _ = conn.Write([]byte{1})
	case <-gone:
	}
}
