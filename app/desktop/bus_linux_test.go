package desktop

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

// privateBus starts a session bus that can start no services, and returns a
// connection on which a test plays them.
func privateBus(t *testing.T) *dbus.Conn {
	t.Helper()
	config := filepath.Join(t.TempDir(), "bus.conf")
	must(t, os.WriteFile(config, []byte(`<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">
		<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600))
	daemon := exec.Command("dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	out, err := daemon.StdoutPipe()
	must(t, errors.Join(err, daemon.Start()))
	t.Cleanup(func() {
		lasting.Lock()
		defer lasting.Unlock()
		if lasting.conn != nil {
			_ = lasting.conn.Close()
		}
		_ = daemon.Process.Signal(os.Interrupt)
		_ = daemon.Wait()
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
	conn, err := connect(t.Context())
	must(t, err)
	return conn
}

func offer(t *testing.T, conn *dbus.Conn, service string, path dbus.ObjectPath, iface string, methods map[string]any) {
	t.Helper()
	_, err := conn.RequestName(service, 0)
	must(t, errors.Join(err, conn.ExportMethodTable(methods, path, iface)))
}

func offerProperty(t *testing.T, conn *dbus.Conn, service string, path dbus.ObjectPath, value any) {
	t.Helper()
	offer(t, conn, service, path, "org.freedesktop.DBus.Properties", map[string]any{
		"Get": func(_, _ string) (dbus.Variant, *dbus.Error) { return dbus.MakeVariant(value), nil },
	})
}

func TestNotifyKeepsTextAsTextAndDoesNotWait(t *testing.T) {
	for capability, want := range map[string]string{"body-markup": "&lt;b&gt;R&amp;D $(x) \ufffd", "body": "<b>R&D $(x) \ufffd"} {
		t.Run(capability, func(t *testing.T) {
			const service = "org.freedesktop.Notifications"
			shown := make(chan [2]string)
			offer(t, privateBus(t), service, "/org/freedesktop/Notifications", service, map[string]any{
				"GetCapabilities": func() ([]string, *dbus.Error) { return []string{capability}, nil },
				"Notify": func(_ string, _ uint32, _, title, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
					shown <- [2]string{title, body}
					return 1, nil
				},
			})
			Notify(strings.Repeat("é", 500), "<b>R&D\x00$(x)\n\u202e\xff", func() {})
			if got := <-shown; got != [2]string{strings.Repeat("é", maxTitle-1) + "…", want} {
				t.Errorf("shown: %q", got)
			}
		})
	}
}

func TestRevealSelectsTheFileInTheFileManager(t *testing.T) {
	const service = "org.freedesktop.FileManager1"
	shown := make(chan []string, 1)
	offer(t, privateBus(t), service, "/org/freedesktop/FileManager1", service, map[string]any{
		"ShowItems": func(uris []string, _ string) *dbus.Error { shown <- uris; return nil },
	})
	fakePrograms(t)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "a #1?.sh"), nil, 0o600))
	must(t, Reveal(filepath.Join(dir, "a #1?.sh")))
	if got := <-shown; !slices.Equal(got, []string{"file://" + dir + "/a%20%231%3F.sh"}) {
		t.Errorf("shown: %q", got)
	}
}

// fakePortal answers each dialog before the call that opened it has returned.
func fakePortal(t *testing.T, version, answer uint32, uris ...string) <-chan map[string]dbus.Variant {
	t.Helper()
	conn := privateBus(t)
	asked := make(chan map[string]dbus.Variant, 1)
	show := func(_, _ string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
		asked <- options
		_ = conn.Emit("/other", portalRequest+".Response", uint32(cancelled), map[string]any{})
		_ = conn.Emit("/request", portalRequest+".Response", answer, map[string]any{"uris": uris})
		return "/request", nil
	}
	offerProperty(t, conn, portalService, portalPath, version)
	offer(t, conn, portalService, portalPath, fileChooser, map[string]any{"OpenFile": show, "SaveFile": show})
	return asked
}

func TestDialogsPassTheirOptionsAndReturnPaths(t *testing.T) {
	const want = "/home/C++ & Café #1"
	asked := fakePortal(t, 4, chosen, "file:///home/C++%20&%20Caf%C3%A9%20%231", "file:///b")
	start := t.TempDir()

	path, err := ChooseFolder("Choose", start)
	if options := <-asked; path != want || err != nil || options["directory"].Value() != true || string(options["current_folder"].Value().([]byte)) != start+"\x00" {
		t.Errorf("folder: %q, %v, %v", path, err, options)
	}
	paths, err := ChooseFiles("Choose", filepath.Join(start, "gone"))
	if options := <-asked; !slices.Equal(paths, []string{want, "/b"}) || err != nil || options["multiple"].Value() != true || options["current_folder"].Value() != nil {
		t.Errorf("files: %q, %v, %v", paths, err, options)
	}
	path, err = ChooseOpenFile("Choose", "", ".jsonl")
	if filters := (<-asked)["filters"]; path != want || err != nil || !strings.Contains(filters.String(), "*.jsonl") {
		t.Errorf("file: %q, %v, %v", path, err, filters)
	}
	path, err = ChooseSaveFile("Save", "", "Report.html")
	if options := <-asked; path != want || err != nil || options["current_name"].Value() != "Report.html" {
		t.Errorf("new file: %q, %v, %v", path, err, options)
	}
}

func TestADialogThatYieldsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		setUp func(*testing.T)
		want  error
	}{
		"cancelled":  {func(t *testing.T) { fakePortal(t, 4, cancelled) }, nil},
		"no bus":     {func(*testing.T) {}, ErrNoDialog},
		"no portal":  {func(t *testing.T) { privateBus(t) }, ErrNoDialog},
		"old portal": {func(t *testing.T) { fakePortal(t, 2, chosen, "file:///a") }, ErrNoDialog},
		"not a file": {func(t *testing.T) { fakePortal(t, 4, chosen, "smb://server/a") }, ErrNoDialog},
		"portal quits": {func(t *testing.T) {
			conn := privateBus(t)
			offerProperty(t, conn, portalService, portalPath, uint32(4))
			offer(t, conn, portalService, portalPath, fileChooser, map[string]any{
				"OpenFile": func(_, _ string, _ map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
					_, _ = conn.ReleaseName(portalService)
					return "/request", nil
				},
			})
		}, ErrNoDialog},
	} {
		t.Run(name, func(t *testing.T) {
			c.setUp(t)
			if path, err := ChooseFolder("Choose", ""); path != "" || !errors.Is(err, c.want) {
				t.Errorf("%q, %v", path, err)
			}
		})
	}
}

func TestStayingAwakeLastsAsLongAsItsConnection(t *testing.T) {
	conn, asked := privateBus(t), make(chan dbus.Sender, 1)
	offer(t, conn, portalService, portalPath, "org.freedesktop.portal.Inhibit", map[string]any{
		"Inhibit": func(sender dbus.Sender, _ string, flags uint32, _ map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
			if flags == 4 {
				asked <- sender
			}
			return "/request", nil
		},
	})
	end, sender := StayAwake(), <-asked
	connected := func() (is bool) {
		must(t, conn.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, string(sender)).Store(&is))
		return is
	}
	if !connected() {
		t.Fatal("it let go at once")
	}
	for end(); connected(); {
		time.Sleep(time.Millisecond)
	}
}
