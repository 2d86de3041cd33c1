package agenttest

import (
	"bytes"
	"embed"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

//go:embed scenarios/*.json
var scenarios embed.FS

// ScenarioFile is a whole job: what the person says, what the model replies,
// and how it ends.
type ScenarioFile struct {
	// Prompts are sent in turn. RESUME stands for restarting the CLI on the same conversation.
	Prompts []string `json:"prompts"`
	Replies Script   `json:"replies"`
	Outcome string   `json:"outcome"` // In the words of `tickmark report`.
	Results int      `json:"results"` // How many results each prompt brings.

	Env   map[string]string `json:"env"`   // Extra variables for the CLI.
	Files map[string]string `json:"files"` // What the folder holds at the start.

	// These say how the CLI is launched.
	MaxUSD               float64 `json:"max_usd"`
	MaxTurns             int     `json:"max_turns"`
	Planning             bool    `json:"planning"`
	IgnoreFolderSettings bool    `json:"ignore_folder_settings"`

	Reminder       string `json:"reminder"`        // Sends Claude back to work at its first ending.
	InterruptAfter string `json:"interrupt_after"` // Interrupt once Claude's message holds this.
	SteerAfter     string `json:"steer_after"`     // Send Steer once Claude's message holds this.
	Steer          string `json:"steer"`
}

// ScenarioNames lists the scenarios in alphabetical order.
func ScenarioNames() []string {
	entries, _ := scenarios.ReadDir("scenarios") // The folder is embedded.
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".json")
	}
	return names
}

// Scenario reads the scenario of that name, such as "website".
func Scenario(t testing.TB, name string) ScenarioFile {
	t.Helper()
	scenario := ScenarioFile{Results: 1}
	data, err := scenarios.ReadFile("scenarios/" + name + ".json")
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&scenario)
	}
	if err != nil {
		t.Fatalf("scenario %s: %v", name, err)
	}
	return scenario
}

// Rig returns a rig with the scenario's replies, variables and files in place.
func (s ScenarioFile) Rig(t testing.TB) *Rig {
	t.Helper()
	rig := New(t, s.Replies)
	for key, value := range s.Env {
		rig.Setenv(key, value)
	}
	WriteFiles(t, rig.Folder, s.Files)
	return rig
}

// WriteFiles puts files, named with forward slashes, into a folder.
func WriteFiles(t testing.TB, folder string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
