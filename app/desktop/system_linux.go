package desktop

import (
	"context"
	"errors"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"
)

// busTimeout leaves a service time to be started on demand.
const busTimeout = 5 * time.Second

var escapeMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

// connect opens a connection of its own to the session bus, which closes when
// ctx ends. Unlike the shared one, it never starts a bus where there is none.
func connect(ctx context.Context) (*dbus.Conn, error) {
	conn, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer time.AfterFunc(busTimeout, func() { _ = conn.Close() }).Stop()
	if err = conn.Auth(nil); err == nil {
		err = conn.Hello()
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

// call makes one call to a service whose object is named after it.
func call(ctx context.Context, conn *dbus.Conn, service, method string, args ...any) *dbus.Call {
	path := dbus.ObjectPath("/" + strings.ReplaceAll(service, ".", "/"))
	return conn.Object(service, path).CallWithContext(ctx, service+"."+method, 0, args...)
}

var lasting struct {
	sync.Mutex
	conn *dbus.Conn
}

const notifications = "org.freedesktop.Notifications"

// notifier returns a connection that stays open, because GNOME withdraws an
// app's notifications when their sender leaves the bus.
func notifier() (*dbus.Conn, error) {
	lasting.Lock()
	defer lasting.Unlock()
	if lasting.conn == nil || !lasting.conn.Connected() {
		conn, err := connect(context.Background())
		if err != nil {
			return nil, err
		}
		lasting.conn = conn
		signals := make(chan *dbus.Signal, 8)
		conn.Signal(signals)
		_ = conn.AddMatchSignal(dbus.WithMatchInterface(notifications), dbus.WithMatchMember("ActionInvoked")) // It is shown all the same.
		go func() {
			for signal := range signals {
				var id uint32
				if signal.Name == notifications+".ActionInvoked" && dbus.Store(signal.Body, &id, new(string)) == nil {
					click(id)
				}
			}
		}()
	}
	return lasting.conn, nil
}

func notify(ctx context.Context, title, body string, clicked func()) error {
	const service = notifications
	conn, err := notifier()
	if err != nil {
		return err
	}
	var capabilities []string
	if err := call(ctx, conn, service, "GetCapabilities").Store(&capabilities); err != nil {
		return err
	}
	if slices.Contains(capabilities, "body-markup") {
		body = escapeMarkup(body)
	}
	const replacesNone, usualTime = uint32(0), int32(-1)
	hints := map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant(appID)}
	var id uint32
	err = call(ctx, conn, service, "Notify", appName, replacesNone, appID, title, body, []string{"default", appName}, hints, usualTime).Store(&id)
	clicks.Store(id, clicked)
	return err
}

func open(target string) error { return launch("xdg-open", target) }

func reveal(path string) error {
	ctx, cancel := context.WithTimeout(context.Background(), busTimeout)
	defer cancel()
	conn, err := connect(ctx)
	if err == nil {
		uri := url.URL{Scheme: "file", Path: path}
		err = call(ctx, conn, "org.freedesktop.FileManager1", "ShowItems", []string{uri.String()}, "").Err
	}
	if err != nil {
		return open(filepath.Dir(path))
	}
	return nil
}

func alert(title, text string) error {
	for _, box := range [][]string{
		{"zenity", "--error", "--no-markup", "--title=" + title, "--text=" + text},
		{"kdialog", "--title=" + title, "--error=<qt>" + strings.ReplaceAll(escapeMarkup(text), "\n", "<br>") + "</qt>"},
		{"xmessage", "-center", "-title", title, "-file", "-"},
	} {
		cmd := exec.Command(box[0], box[1:]...)
		cmd.Stdin = strings.NewReader(text)
		if cmd.Start() == nil {
			_ = cmd.Wait() // Closing the box without its button is an error code too.
			return nil
		}
	}
	return errors.New("none of zenity, kdialog and xmessage is installed")
}
