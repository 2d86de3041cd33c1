package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"tickmark/agent"

	"golang.org/x/net/publicsuffix"
)

// ErrNotAnAddress says that what was typed for a connector is not a secure web address.
var ErrNotAnAddress = errors.New("that is not the address of a connector")

// AddConnector adds the connector at an address to the person's Claude Code. It is named after its site, apart
// from those that there are.
func (c *Claude) AddConnector(ctx context.Context, typed string, others []agent.Connector) error {
	if typed = strings.Trim(typed, " \t\r\n\"'<>"); !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	address, err := url.Parse(typed)
	if err != nil {
		return ErrNotAnAddress
	}
	host := strings.ToLower(address.Hostname())
	local := host == "localhost" || net.ParseIP(host).IsLoopback()
	// Claude Code would put the value of a variable in place of ${NAME}.
	if !strings.Contains(host, ".") && !local || address.Scheme != "https" && (address.Scheme != "http" || !local) || strings.ContainsAny(typed, " {") {
		return ErrNotAnAddress
	}
	name := siteName(host)
	for n := 2; slices.ContainsFunc(others, func(other agent.Connector) bool { return other.Name == name }) || name == "tickmark"; n++ {
		name = fmt.Sprint(siteName(host), "-", n)
	}
	transport := "--transport=http"
	if path.Base(address.Path) == "sse" {
		transport = "--transport=sse"
	}
	return c.manage(ctx, "add", "--scope=user", transport, "--", name, address.String())
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// siteName returns "example" for mcp.example.co.uk.
func siteName(host string) string {
	if site, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		host, _, _ = strings.Cut(site, ".")
	}
	return cmp.Or(strings.Trim(notInNames.ReplaceAllString(host, "-"), "-"), "connector")
}

// RemoveConnector removes one of the person's own.
func (c *Claude) RemoveConnector(ctx context.Context, name string) error {
	return c.manage(ctx, "remove", "--scope=user", "--", name)
}

// SignInTo runs Claude Code's own sign-in to a connector, which stores the credential itself. It passes on the
// page to open, and returns once the connector works.
func (c *Claude) SignInTo(ctx context.Context, folder, name string, open func(link string)) error {
	defer c.takeWarm(Plan{}) // A process that is already waiting has missed the change.
	var asked, remote bool
	tried := time.Now()
	return withoutSecrets(c.survey(ctx, folder, func(s *agent.Session) {
		if !asked {
			asked = true
			s.RequestSignIn(name)
			return
		}
		if remote && time.Since(tried) > 5*time.Second {
			tried = time.Now()
			s.Reconnect(name)
		}
		s.RequestConnectors()
	}, func(found agent.Survey) bool {
		if remote = remote || found.Remote; found.Link != "" {
			open(found.Link)
		}
		return !slices.ContainsFunc(found.Connectors, func(one agent.Connector) bool { return one.Name == name && one.State == agent.Connected })
	}))
}

// manage runs one of Claude Code's commands for connectors.
func (c *Claude) manage(ctx context.Context, args ...string) error {
	defer c.takeWarm(Plan{})
	program, err := c.find()
	if err != nil {
		return err
	}
	return follow(ctx, specOf(program, c.env(), append([]string{"mcp"}, args...)...), func(string) {})
}
