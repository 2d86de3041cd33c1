package setup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"tickmark/agent"
)

func signIn(ctx context.Context, t *testing.T, program agent.Program, env []string, apiBilling bool) *Login {
	t.Helper()
	login, err := SignIn(ctx, program, env, apiBilling)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = login.Wait() })
	return login
}

func TestTheRealSignInGivesALinkAndCanBeCancelled(t *testing.T) {
	needUnix(t)
	for _, apiBilling := range []bool{false, true} {
		rig, program, env := signedOut(t)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		login := signIn(ctx, t, program, append(env, "BROWSER="+put(t, rig.Home, "browser", "#!/bin/sh\n")), apiBilling)
		if url := <-login.URL(); url == "" || strings.HasPrefix(url, "https://platform.claude.com/") != apiBilling {
			t.Errorf("API billing %v: link %q", apiBilling, url)
		}
		// Half a code is turned down without asking Anthropic.
		if err := login.Submit("half"); err != nil {
			t.Error(err)
		}
		if _, told := <-login.Incomplete(); !told {
			t.Error("half a code went unremarked")
		}
		cancel()
		if err := login.Wait(); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAPastedCodeSignsIn(t *testing.T) {
	program, env := standIn(t, `echo "Help is at https://example.test/help"
		printf 'Visit: \033]8;;https://example.test/oauth/authorize?a=1\007\033[4mhttps://example.test/oauth/authorize?a=1\033[0m\033]8;;\007\nPaste > '
		read -r code; [ "$* $code" = "auth login abc#def" ]`)
	login := signIn(t.Context(), t, program, env, false)
	if url := <-login.URL(); url != "https://example.test/oauth/authorize?a=1" {
		t.Errorf("link %q", url)
	}
	for _, text := range []string{" \n", strings.Repeat("x", 1<<20)} {
		if err := login.Submit(text); !errors.Is(err, ErrNotACode) {
			t.Errorf("%d bytes: %v", len(text), err)
		}
	}
	if err := errors.Join(login.Submit(" abc#\r\ndef \n"), login.Wait()); err != nil {
		t.Error(err)
	}
	if login.Submit("late#code") == nil {
		t.Error("a code was taken after the end")
	}
}

func TestAFailedSignInKeepsNoSecret(t *testing.T) {
	program, env := standIn(t, `read -r code; echo "Login failed: status code 401 for $code and sk-ant-oat01-hushhushhushhushhush" >&2; exit 1`)
	login := signIn(t.Context(), t, program, env, false)
	_ = login.Submit("hush#hush")
	wantFailure(t, login.Wait(), Refused, "Login failed")
	if url := <-login.URL(); url != "" || strings.Contains(login.Wait().Error(), "hush") {
		t.Errorf("got %q, %v", url, login.Wait())
	}
}

func TestTheBrowserOutlivesTheSignIn(t *testing.T) {
	program, env := standIn(t, `cd; mkfifo page; sh -c 'exec 3<>page; touch open; read -r line <&3' >/dev/null 2>&1 &
		until [ -e open ]; do sleep 0.01; done`)
	if err := signIn(t.Context(), t, program, env, false).Wait(); err != nil {
		t.Fatal(err)
	}
	// Opening a named pipe in this way fails unless someone is reading it.
	page, err := os.OpenFile(filepath.Join(thisSystem(env).home(), "page"), os.O_WRONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatalf("the browser is gone: %v", err)
	}
	defer page.Close()
	_, _ = page.WriteString("close\n")
}
