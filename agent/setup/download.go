package setup

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"time"
)

const (
	largestInstaller = 4 << 20
	downloadTimeout  = time.Minute
)

var errInsecure = errors.New("the installer is not on a secure connection")

// secureOnly is a transport that fetches nothing in the clear, even after a
// redirect, unless from this computer.
type secureOnly struct{}

func (secureOnly) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != "https" && !net.ParseIP(request.URL.Hostname()).IsLoopback() {
		return nil, errInsecure
	}
	return http.DefaultTransport.RoundTrip(request)
}

// download returns the script at source, or an *Error.
func download(ctx context.Context, source string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, source, nil)
	if err != nil {
		return nil, &Error{LastWords: err.Error()}
	}
	request.Close = true
	response, err := (&http.Client{Transport: secureOnly{}, Timeout: downloadTimeout}).Do(request)
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted || errors.Is(err, errInsecure) {
		return nil, &Error{Reason: Refused, LastWords: err.Error()}
	} else if err != nil {
		return nil, &Error{Reason: Offline, LastWords: err.Error()}
	}
	defer response.Body.Close()
	if code := response.StatusCode; code >= 400 && code < 500 && code != http.StatusNotFound {
		return nil, &Error{Reason: Refused, LastWords: response.Status}
	} else if code != http.StatusOK {
		return nil, &Error{LastWords: response.Status}
	}

	script, err := io.ReadAll(io.LimitReader(response.Body, largestInstaller+1))
	text := bytes.TrimSpace(script)
	switch {
	case err != nil:
		return nil, &Error{Reason: Offline, LastWords: "the download was cut short: " + err.Error()}
	case len(script) > largestInstaller:
		return nil, &Error{LastWords: "the download is over 4 MiB, too large to be the installer"}
	case len(text) == 0:
		return nil, &Error{LastWords: "the download is empty"}
	case text[0] == '<' && !bytes.HasPrefix(text, []byte("<#")):
		// A country that is not served gets a page that says so, with status 200.
		// PowerShell's comments also begin with an angle bracket.
		return nil, &Error{Reason: Refused, LastWords: "a web page came in place of the installer"}
	}
	return script, nil
}
