// Package desktop reaches the system around the window: notifications, file
// dialogs, the file manager and the browser. Text and file names always travel
// as data, never through a shell or inside a script.
//
// Notify and CanOpen return at once. The rest wait on the system, so call them
// off the UI thread.
package desktop

import (
	"context"
	"strings"
	"time"
	"unicode"

	"github.com/sirupsen/logrus"
)

const appName, appID = "Tickmark", "app.tickmark.Tickmark"

// The most characters that a notification carries.
const (
	maxTitle = 120
	maxBody  = 300
)

const notifyTimeout = 20 * time.Second

// Notify shows a system notification, if it can, and returns at once. Where the system reports a click on it,
// clicked is called from another goroutine.
func Notify(title, body string, clicked func()) {
	go notifyAndWait(title, body, clicked)
}

func notifyAndWait(title, body string, clicked func()) {
	ctx, cancel := context.WithTimeout(context.Background(), notifyTimeout)
	defer cancel()
	if err := notify(ctx, plain(title, maxTitle), plain(body, maxBody), clicked); err != nil {
		logrus.WithError(err).Warn("Could not show a notification")
	}
}

// Alert shows a message box of the system's own, which needs no OpenGL, and
// waits until it is closed. Where there is none it sends a notification.
func Alert(title, text string) {
	if err := alert(plain(title, maxTitle), strings.ReplaceAll(text, "\x00", "")); err != nil {
		logrus.WithError(err).Warn("Could not show a message box")
		notifyAndWait(title, text, func() {})
	}
}

// AttachConsole lets a Windows GUI build print to the console that it was
// started from, if any. It never opens one, and does nothing on other systems.
func AttachConsole() { attachConsole() }

// Unminimise restores a window of Windows, where asking for the focus does not.
func Unminimise(window uintptr) { unminimise(window) }

// plain makes text one short line of valid UTF-8 that reads in its true order.
func plain(text string, limit int) string {
	runes := []rune(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		case unicode.IsControl(r):
			return ' '
		}
		return r
	}, text))
	if len(runes) > limit {
		runes = append(runes[:limit-1], '…')
	}
	return string(runes)
}
