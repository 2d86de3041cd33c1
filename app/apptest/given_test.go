package apptest_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

func TestStandingInstructionsAreKeptAndAllElseThatSteersIsShown(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Put(files{"CLAUDE.md": "Round to whole pounds.", "old/CLAUDE.md": "Leave these alone."})
	s.Open()
	s.ChooseFolder(s.Folder)
	s.See("a copy is saved")
	s.Menu("Instructions…")
	s.See("For jobs in project", "Round to whole pounds.", "Leave these alone.")
	s.Press(fyne.KeyTab)
	s.Type("Write in British English.")
	s.Press(fyne.KeyTab)
	s.Type("Amounts are in pounds.")
	s.Press(fyne.KeyEscape)
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Add up")
	s.Hears("Write in British English.")
	s.Hears("Amounts are in pounds.")
}

func TestAFurtherFolderIsAddedAndAMoveFromItIsUndone(t *testing.T) {
	s := apptest.Begin(t, script{"File": {do(shell("mv ../Inbox/scan.txt .", "File it"))}})
	inbox := s.NewFolder("Inbox")
	agenttest.WriteFiles(t, inbox, files{"scan.txt": "scan"})
	s.Click("More")
	s.Click("More folders…")
	s.Picks = []string{inbox}
	s.Click("Add a folder…")
	s.Click("Read only")
	s.Click("Read and change")
	s.Click("Close")
	s.See("also changes Inbox")
	s.Start("File")
	s.See("Claude has finished", "↗ Inbox/scan.txt")
	s.Click("Undo the job…")
	s.ClickLast("Undo the job")
	s.See("This job is undone")
	if s.Holds(files{}); apptest.Files(t, inbox)["scan.txt"] != "scan" {
		t.Error("the scan is not back")
	}
}

func connect(t *testing.T, s *apptest.Story, servers string) {
	agenttest.WriteFiles(t, s.Home, files{".claude.json": `{"mcpServers": {` + servers + `}}`})
}

func TestAConnectorIsApprovedFilledInAndListedAsBeyondUndo(t *testing.T) {
	calendar := agenttest.NewConnector(t, false)
	s := apptest.NewStory(t, script{"Book": {do(use("mcp__calendar__book", input{"title": "Stocktake", "send_to": []string{"team@example.com"}}))}})
	connect(t, s, `"calendar": {"type": "http", "url": "`+calendar.Address+`"}, "stock": {"command": "no-such-program"}`)
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Book")
	s.See("Claude wants the connector “calendar” to do this: book", "title: Stocktake", "send to › 1: team@example.com", "cannot be recalled")
	s.See("A connector did not start, so Claude cannot use it: stock")
	s.Click("Allow once")
	s.See("The connector “calendar” asks for something", "A whole number · at least 1, at most 12")
	s.Menu("Go to what needs me")
	s.Type("4")
	s.Press(fyne.KeyTab, fyne.KeySpace)
	s.Click("Send answers")
	s.See("project · done", "Room: Garden room", "cannot be recalled: calendar: book")
	if got, want := calendar.Calls()[1], `{"action":"accept","content":{"coffee":true,"guests":4,"room":"r1"}}`; got != want {
		t.Errorf("the connector got %s, want %s", got, want)
	}
}

func TestAConnectorIsSwitchedOffForOneJob(t *testing.T) {
	calendar := agenttest.NewConnector(t, false)
	s := apptest.NewStory(t, script{"Invite": {do(use("mcp__calendar__invite", input{}))}})
	connect(t, s, `"calendar": {"type": "http", "url": "`+calendar.Address+`"}`)
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Click("More")
	s.Click("Connectors…")
	s.See("Connected")
	s.Click("calendar")
	s.Click("Close")
	s.Start("Invite")
	s.See("project · done")
	if len(calendar.Calls()) > 0 || slices.Contains(s.Requests()[0].Tools, "mcp__calendar__invite") {
		t.Error("Claude had the connector")
	}
	s.Menu("New job")
	s.ChooseFolder(s.Folder)
	s.Start("Invite")
	s.See("Claude wants the connector “calendar”")
}

func TestAConnectorIsAddedSignedInToAndRemoved(t *testing.T) {
	calendar := agenttest.NewConnector(t, true)
	s := apptest.NewStory(t, nil)
	s.Open()
	s.Menu("Settings…")
	s.ScrollUntil("Add a connector…")
	s.Click("Add a connector…")
	s.Type(" " + calendar.Address + " ")
	s.Click("Add")
	s.ScrollUntil("Needs you to sign in")
	s.Click("Sign in to it")
	s.Until("the page is opened", func() bool { return len(s.Outside()) > 0 })
	page, err := http.Get(strings.TrimPrefix(s.Outside()[0], "visit "))
	if err != nil {
		t.Fatal(err)
	}
	_ = page.Body.Close()
	s.See("Connected")
	s.Click("Remove…")
	s.Click("Remove")
	s.ScrollUntil("None yet")
	s.Close()
	for name, content := range apptest.Files(t, s.Config.Backend.Data) {
		if strings.Contains(content, agenttest.Token) {
			t.Errorf("%s holds the token", name)
		}
	}
}

func TestAConnectorIsStillAddedAfterItsJobIsLeft(t *testing.T) {
	calendar := agenttest.NewConnector(t, false)
	s := apptest.Begin(t, nil)
	s.Start("Look around")
	s.See("project · done")
	s.Menu("Connectors…")
	s.Click("Add a connector…")
	s.Type(calendar.Address)
	s.Click("Add")
	s.Menu("New job")
	s.Until("the connector to be added", func() bool {
		settings, _ := os.ReadFile(filepath.Join(s.Home, ".claude.json"))
		return strings.Contains(string(settings), calendar.Address)
	})
	s.Click("More")
	s.Click("Connectors…")
	s.See("Connected")
}
