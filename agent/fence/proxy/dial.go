package proxy

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

var errPrivate = errors.New("the address is not on the internet")

// reserved holds the ranges that package netip takes for public, but that lead to a private network or nowhere.
var reserved = []string{"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "::/3", "2001::/32", "2002::/16", "fec0::/10"}

func public(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && !slices.ContainsFunc(reserved, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(ip) })
}

var siteName = regexp.MustCompile(`^([a-z0-9_-]+\.)+[a-z][a-z0-9-]*$`)

// MaybePublic reports whether a site is worth asking the person about.
func MaybePublic(site string) bool {
	if ip, err := netip.ParseAddr(site); err == nil {
		return public(ip)
	}
	return siteName.MatchString(site) && !strings.HasSuffix(site, ".localhost") && !strings.HasSuffix(site, ".local")
}

// nearby reports whether an address is this computer's or on its network, where it may well be a public one.
func nearby(ip netip.Addr) bool {
	addresses, err := net.InterfaceAddrs()
	return err != nil || slices.ContainsFunc(addresses, func(address net.Addr) bool {
		network, ok := address.(*net.IPNet)
		return ok && network.Contains(ip.AsSlice())
	})
}

type dialer struct{ sites map[string]string }

// dial checks each address as it is about to be used, so that a name cannot change its meaning in between.
func (d dialer) dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: 30 * time.Second}
	if site, _, _ := net.SplitHostPort(strings.ToLower(address)); d.sites[site] != "" {
		return dialer.DialContext(ctx, network, d.sites[site])
	}
	dialer.Control = func(_, address string, _ syscall.RawConn) error { return check(address) }
	return dialer.DialContext(ctx, network, address)
}

func check(address string) error {
	if to, err := netip.ParseAddrPort(address); err != nil || !public(to.Addr()) || nearby(to.Addr()) {
		return errPrivate
	}
	return nil
}
