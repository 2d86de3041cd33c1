// Package proxy is the one way from a fence to the internet. It knows each command by a password, asks
// whether that command may reach a site, and connects to public addresses only.
package proxy

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"strings"
	"sync"

	"tickmark/agent/fence/limits"
)

// Client is a command, as the proxy knows it.
type Client interface {
	// Admits decides whether it may reach a site. Not even the name is looked up before that.
	Admits(ctx context.Context, site string) bool
	Refused(limits.Refusal)
}

// Proxy listens on loopback. It is safe for any number of goroutines.
type Proxy struct {
	listener net.Listener
	server   http.Server
	dialer   dialer
	clients  sync.Map
	// closing ends the requests under way, and serving waits for the loop that accepts them.
	closing context.CancelFunc
	serving sync.WaitGroup
}

// Start returns a proxy that the caller must close. Sites gives the addresses of sites that are not on the internet.
func Start(sites map[string]string) (*Proxy, error) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	p := &Proxy{listener: listener, dialer: dialer{sites}, closing: cancel}
	p.server = http.Server{Handler: http.HandlerFunc(p.serve), ErrorLog: silent, BaseContext: func(net.Listener) context.Context { return ctx }}
	p.serving.Go(func() { _ = p.server.Serve(listener) })
	return p, nil
}

// silent keeps addresses out of the log.
var silent = log.New(io.Discard, "", 0)

// Port returns the one that it listens on.
func (p *Proxy) Port() uint16 { return uint16(p.listener.Addr().(*net.TCPAddr).Port) }

// Address returns the URL by which one client uses the proxy.
func (p *Proxy) Address(client Client) string {
	password := rand.Text()
	p.clients.Store(password, client)
	return "http://fence:" + password + "@" + p.listener.Addr().String()
}

// Close ends all connections.
func (p *Proxy) Close() {
	p.closing()
	_ = p.server.Close()
	p.serving.Wait()
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	signed := http.Request{Header: http.Header{"Authorization": r.Header["Proxy-Authorization"]}}
	_, password, _ := signed.BasicAuth()
	known, ok := p.clients.Load(password)
	if !ok {
		w.Header().Set("Proxy-Authenticate", `Basic realm="Tickmark"`)
		w.WriteHeader(http.StatusProxyAuthRequired)
		return
	}
	client, site := known.(Client), strings.TrimSuffix(strings.ToLower(r.URL.Hostname()), ".")
	fail := func(w http.ResponseWriter, _ *http.Request, err error) {
		if errors.Is(err, errPrivate) {
			client.Refused(limits.Refusal{Reason: limits.Private, What: site})
			http.Error(w, "Tickmark's fence does not reach this computer or its network.", http.StatusForbidden)
		} else {
			http.Error(w, "Could not reach "+site+".", http.StatusBadGateway)
		}
	}
	switch {
	case !MaybePublic(site):
		fail(w, r, errPrivate)
	case !client.Admits(r.Context(), site):
		http.Error(w, "The person has not allowed "+site+".", http.StatusForbidden)
	case r.Method == http.MethodConnect:
		if err := p.tunnel(w, r); err != nil {
			fail(w, r, err)
		}
	default:
		(&httputil.ReverseProxy{
			// ReverseProxy drops the parts of a query that it cannot parse.
			Rewrite:      func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery },
			ErrorHandler: fail, ErrorLog: silent,
			Transport: &http.Transport{DialContext: p.dialer.dial, DisableKeepAlives: true, DisableCompression: true},
		}).ServeHTTP(w, r)
	}
}

func (p *Proxy) tunnel(w http.ResponseWriter, r *http.Request) error {
	far, err := p.dialer.dial(r.Context(), "tcp", r.URL.Host)
	if err != nil {
		return err
	}
	defer far.Close()
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return err
	}
	defer near.Close()
	defer context.AfterFunc(r.Context(), func() { _ = far.Close() })()
	_, _ = io.WriteString(near, "HTTP/1.1 200 Connection established\r\n\r\n")
	go func() {
		_, _ = io.Copy(far, buffered)
		_ = far.(*net.TCPConn).CloseWrite()
	}()
	_, _ = io.Copy(near, far)
	return nil
}
