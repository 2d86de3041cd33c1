package broker

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
	"tickmark/agent/process"
)

// address is where a socket is to be bound or connected: a port, or else the name of a Unix socket.
type address struct {
	netip.AddrPort
	six  bool
	name string
}

// socket returns the call's socket and its address.
func (c *caller) socket() (fd int, a address, err error) {
	raw, err := c.bytes(c.args[1], int(min(uint32(c.args[2]), unix.SizeofSockaddrAny)))
	if err != nil || len(raw) < 3 {
		return 0, a, unix.EINVAL
	}
	ip := func(from, to int) netip.AddrPort {
		ip, _ := netip.AddrFromSlice(raw[from:to])
		return netip.AddrPortFrom(ip.Unmap(), binary.BigEndian.Uint16(raw[2:]))
	}
	switch family := binary.NativeEndian.Uint16(raw); {
	case family == unix.AF_INET && len(raw) >= 8:
		a.AddrPort = ip(4, 8)
	case family == unix.AF_INET6 && len(raw) >= 24:
		a.AddrPort, a.six = ip(8, 24), true
	case family == unix.AF_UNIX && raw[2] == 0:
		a.name = string(raw[2:])
	case family == unix.AF_UNIX:
		name, _, _ := bytes.Cut(raw[2:], []byte{0})
		a.name = string(name)
	default:
		return 0, a, unix.EAFNOSUPPORT
	}
	fd, err = c.own(c.file(c.int(0)))
	return fd, a, err
}

// local puts loopback in the place of "any address", so that nothing is served to the network.
func (a address) local(fd int) address {
	if a.Addr().IsUnspecified() {
		ip := netip.AddrFrom4([4]byte{127, 0, 0, 1})
		if only, _ := unix.GetsockoptInt(fd, unix.IPPROTO_IPV6, unix.IPV6_V6ONLY); a.six && only == 1 {
			ip = netip.IPv6Loopback()
		}
		a.AddrPort = netip.AddrPortFrom(ip, a.Port())
	}
	return a
}

func (a address) raw() unix.Sockaddr {
	if a.six {
		return &unix.SockaddrInet6{Port: int(a.Port()), Addr: a.Addr().As16()}
	}
	return &unix.SockaddrInet4{Port: int(a.Port()), Addr: a.Addr().As4()}
}

// standIn returns the fence's own socket for a name elsewhere. So a program that insists on /tmp reaches
// its own sockets there, and nobody else's.
func (b *Broker) standIn(name string) string {
	if filepath.Dir(name) == b.sockets && !strings.HasSuffix(name, ".") {
		return filepath.Clean(name)
	}
	return fmt.Sprintf("%s/%.8x", b.sockets, sha256.Sum256([]byte(name)))
}

func (r *request) bind() error {
	fd, a, err := r.socket()
	switch {
	case err != nil:
		return err
	case a.name != "":
		if p, err := r.locate(argument{dir: unix.AT_FDCWD, path: a.name}); err == nil && p.zone == free {
			return errCarryOn // The socket has to know its own name. Listen checks what it was bound to.
		}
		name := r.standIn(a.name)
		_ = os.Remove(name) // Its program could not delete the last one.
		return unix.Bind(fd, &unix.SockaddrUnix{Name: name})
	case !a.local(fd).Addr().IsLoopback():
		return r.refuse(limits.Network, a.String())
	}
	return unix.Bind(fd, a.local(fd).raw())
}

func (r *request) listen() error {
	fd, err := r.own(r.file(r.int(0)))
	if err != nil {
		return err
	}
	bound, err := unix.Getsockname(fd)
	var at netip.AddrPort
	switch bound := bound.(type) {
	case *unix.SockaddrUnix:
		if !strings.HasPrefix(bound.Name, "@") {
			return unix.Listen(fd, r.int(1))
		}
	case *unix.SockaddrInet4:
		at = netip.AddrPortFrom(netip.AddrFrom4(bound.Addr), uint16(bound.Port))
	case *unix.SockaddrInet6:
		at = netip.AddrPortFrom(netip.AddrFrom16(bound.Addr).Unmap(), uint16(bound.Port))
	}
	if err != nil || !at.Addr().IsLoopback() {
		return r.refuse(limits.Network, at.String())
	}
	if err := unix.Listen(fd, r.int(1)); err != nil {
		return err
	}
	socket, _ := statAt(fd, "")
	r.listeners[at], r.listened = socket.id.inode, append(r.listened, socket.id.inode)
	return nil
}

func (r *request) connect() error {
	fd, a, err := r.socket()
	if err != nil {
		return err
	}
	if a.name != "" {
		name := r.standIn(a.name)
		if p, held, err := r.hold(argument{dir: unix.AT_FDCWD, path: a.name}); err == nil && p.zone == free {
			name = ownLink(held)
		}
		return unix.Connect(fd, &unix.SockaddrUnix{Name: name})
	}
	switch a = a.local(fd); {
	case a.String() == "127.0.0.1:"+strconv.Itoa(int(r.limits.Proxy)) || r.serves(a.AddrPort):
		return unix.Connect(fd, a.raw())
	case a.Addr().IsLoopback():
		// A program that waits for its own server to start tries again after this one.
		r.witness.Refused(limits.Refusal{Reason: limits.Network, What: a.String()})
		return unix.ECONNREFUSED
	}
	return r.refuse(limits.Network, a.String())
}

// Port returns the first on which the command still listens, or zero.
func (c *Command) Port() uint16 {
	c.mu.Lock()
	listened := c.listened
	c.mu.Unlock()
	if listened == nil {
		return 0
	}
	ports := maps.Collect(process.ListeningSockets())
	for _, inode := range listened {
		if port, ok := ports[inode]; ok {
			return port
		}
	}
	return 0
}

// serves reports whether a command of the fence still listens at an address.
func (b *Broker) serves(at netip.AddrPort) bool {
	b.mu.Lock()
	inode, known := b.listeners[at]
	b.mu.Unlock()
	if known {
		for listening := range process.ListeningSockets() {
			if listening == inode {
				return true
			}
		}
	}
	return false
}
