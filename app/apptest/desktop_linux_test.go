package apptest_test

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

// withBus gives a window a session bus of its own, which starts no service by itself.
func withBus(t *testing.T, w *apptest.Window) {
	socket := filepath.Join(w.Home, "bus")
	agenttest.WriteFiles(t, w.Home, files{"bus.conf": `<busconfig><listen>unix:path=` + socket + `</listen><policy context="default">
		<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`})
	w.Serve("dbus-daemon", "--nofork", "--config-file", filepath.Join(w.Home, "bus.conf"))
	w.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+socket)
	awaitService(w, "org.freedesktop.DBus")
}

func prints(w *apptest.Window, text string, words ...string) func() bool {
	return func() bool {
		out, _ := w.Tool(words[0], words[1:]...).Output()
		return strings.Contains(string(out), text)
	}
}

func shown(w *apptest.Window, by, name string) func() bool {
	return func() bool { return w.Tool("xdotool", "search", "--onlyvisible", by, name).Run() == nil }
}

func awaitService(w *apptest.Window, name string) {
	w.Until(name, prints(w, `"`+name+`"`, "dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"))
}

func TestARealNotificationServiceShowsTheEndAndItsClickOpensTheJob(t *testing.T) {
	gate := make(chan struct{})
	w := apptest.NewWindow(t, script{"Add up": {do(agenttest.Create("Add", "Adding")), do(wait(gate), agenttest.Update("1", "completed"))}})
	withBus(t, w)
	w.Serve("dunst")
	awaitService(w, "org.freedesktop.Notifications")
	w.Open("--prompt", "Add up", w.Folder)
	w.SeeTitle("0 of 1")
	w.Do("key", "ctrl+n")
	w.Until("the first page", func() bool { return w.Title() == "Tickmark" })
	w.Serve("xterm", "-T", "Other", "-geometry", "5x1-0-0", "-e", "cat")
	w.Until("another window", shown(w, "--name", "Other"))
	w.Do("search", "--onlyvisible", "--name", "Other", "windowfocus", "--sync")
	close(gate)
	w.Until("the notification", prints(w, "1", "dunstctl", "count", "displayed"))
	if err := w.Tool("dunstctl", "action").Run(); err != nil {
		t.Fatal(err)
	}
	w.SeeTitle("1 of 1")
}

func TestTheRealPortalChoosesTheFolder(t *testing.T) {
	w := apptest.NewWindow(t, script{"Write": {do(agenttest.Write("a.txt", "a"))}})
	portal, _ := filepath.Glob("/usr/libexec/xdg-desktop-portal-gtk")
	if len(portal) == 0 {
		t.Skip("it needs the GTK portal")
	}
	withBus(t, w)
	w.Setenv("XDG_CURRENT_DESKTOP", "GNOME")
	w.Setenv("NO_AT_BRIDGE", "1")
	w.Serve(portal[0])
	awaitService(w, "org.freedesktop.impl.portal.desktop.gtk")
	w.Serve("/usr/libexec/xdg-desktop-portal")
	awaitService(w, "org.freedesktop.portal.Desktop")
	folder := w.NewFolder("Books & bills #1")
	// Alt+1 goes to the first bookmark. A typed path would race with the dialog's own completion.
	agenttest.WriteFiles(t, w.Home, files{".config/gtk-3.0/bookmarks": (&url.URL{Scheme: "file", Path: folder}).String() + "\n"})
	w.Open(w.Folder)
	w.Do("type", "Write")
	w.Do("key", "Tab", "space")
	w.Until("the folder's copy", func() bool {
		// This fails before the dialog opens and after it closes. Select, which is Alt+S, is off until it is at the bookmark.
		_ = w.Tool("xdotool", "search", "--onlyvisible", "--class", "portal", "windowfocus", "key", "alt+1", "sleep", "0.2", "key", "alt+s").Run()
		indexes, _ := filepath.Glob(filepath.Join(w.Home, ".local/share/tickmark/checkpoints/folders/*.index"))
		return slices.ContainsFunc(indexes, func(path string) bool {
			index, _ := os.ReadFile(path)
			return strings.Contains(string(index), folder)
		})
	})
	w.ClickPrimary(page)
	w.Until("the file", func() bool { _, err := os.Stat(filepath.Join(folder, "a.txt")); return err == nil })
}

func TestAnAppThatACommandOpenedOutlivesTickmarkAndTheRestEnds(t *testing.T) {
	never := make(chan struct{})
	defer close(never)
	w := apptest.NewWindow(t, script{"Open it": {do(agenttest.Shell(
		`xterm -T Letter -geometry 5x1-0-0 -e cat & echo $! > app; sleep 600 & echo $! > script; echo started-$((6 * 7))`, "Open the letter")), do(wait(never))}})
	w.Setenv("TICKMARK_NO_FENCE", "1")
	agenttest.WriteFiles(t, w.Home, files{
		".claude/settings.json":  `{"permissions": {"allow": ["Bash"]}}`,
		".config/openbox/rc.xml": `<openbox_config xmlns="http://openbox.org/3.4/rc"><applications><application class="*"><decor>no</decor><position force="yes"><x>0</x><y>0</y></position></application></applications></openbox_config>`,
	})
	w.Serve("openbox")
	w.Until("the window manager", func() bool { return w.Tool("xdotool", "get_desktop").Run() == nil })
	w.Open("--prompt", "Open it", w.Folder)
	w.Until("the letter", shown(w, "--name", "Letter"))
	w.Until("the command to end", func() bool { return w.Heard("started-42") })
	w.Quit()
	pid := func(name string) int {
		pid, err := strconv.Atoi(strings.TrimSpace(apptest.Files(t, w.Folder)[name]))
		if err != nil {
			t.Fatal(err)
		}
		return pid
	}
	w.Until("the script to end", func() bool { return !agenttest.Alive(pid("script")) })
	if !agenttest.Alive(pid("app")) {
		t.Fatal("the app was ended too")
	}
	_ = syscall.Kill(pid("app"), syscall.SIGTERM)
}
