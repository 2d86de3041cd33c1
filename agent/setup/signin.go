package setup

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"

	"tickmark/agent"
)

// longestCode is several times the real length, and small enough for any pipe.
const longestCode = 1024

// ErrNotACode is returned by Submit for text that is empty or far too long.
var ErrNotACode = errors.New("that is not a sign-in code")

var (
	link = regexp.MustCompile(`https://\S+/authorize\S*`)
	// secret matches what could be a code, a token or a link that holds one.
	secret = regexp.MustCompile(`\S*(\S#\S|\?\S|[\w-]{24})\S*`)
)

// Login is a sign-in under way. It ends with its context, leaving the browser open.
type Login struct {
	input      io.Writer
	url        chan string
	incomplete chan struct{}
	done       chan struct{}
	err        error
}

// SignIn runs Claude Code's own sign-in, for a subscription or for API billing.
// That opens the browser and stores the credential itself.
func SignIn(ctx context.Context, program agent.Program, env []string, apiBilling bool) (*Login, error) {
	spec := specOf(program, env, "auth", "login")
	if apiBilling {
		spec.Args = append(spec.Args, "--console")
	}
	spec.Alone = true
	l := &Login{url: make(chan string, 1), incomplete: make(chan struct{}, 1), done: make(chan struct{})}
	var first sync.Once
	r, err := startRun(ctx, spec, func(line string) {
		if url := link.FindString(line); url != "" {
			first.Do(func() { l.url <- url })
		} else if strings.Contains(line, "full code") {
			select {
			case l.incomplete <- struct{}{}:
			default:
			}
		}
	})
	if err != nil {
		return nil, err
	}
	l.input = r.Stdin
	go func() {
		l.err = withoutSecrets(r.finish(ctx))
		close(l.url)
		close(l.incomplete)
		close(l.done)
	}()
	return l, nil
}

func withoutSecrets(err error) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.LastWords = secret.ReplaceAllString(failure.LastWords, "…")
	}
	return err
}

// URL yields, once, the link to show in case no browser opened. It is closed when
// the sign-in ends.
func (l *Login) URL() <-chan string { return l.url }

// Incomplete yields when Claude Code got only a part of a code and waits for
// another. It is closed when the sign-in ends.
func (l *Login) Incomplete() <-chan struct{} { return l.incomplete }

// Submit hands over a pasted code, less any spaces and line breaks, and keeps no copy.
func (l *Login) Submit(code string) error {
	code = strings.Join(strings.Fields(code), "")
	if code == "" || len(code) > longestCode {
		return ErrNotACode
	}
	_, err := io.WriteString(l.input, code+"\n")
	return err
}

// Wait returns nil once the person is signed in, through the browser or by a code.
// A failure is an *Error.
func (l *Login) Wait() error {
	<-l.done
	return l.err
}
