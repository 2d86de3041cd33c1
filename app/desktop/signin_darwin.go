package desktop

import (
	"path/filepath"

	"github.com/adrg/xdg"
)

func startupFile() string { return filepath.Join(xdg.Home, "Library", "LaunchAgents", appID+".plist") }

// startupEntry opens the app by its id, so that it is found wherever it has been moved.
func startupEntry(string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>Label</key><string>` + appID + `</string>
<key>AssociatedBundleIdentifiers</key><string>` + appID + `</string>
<key>ProgramArguments</key><array><string>/usr/bin/open</string><string>-g</string><string>-b</string><string>` + appID + `</string></array>
<key>RunAtLoad</key><true/>
</dict></plist>
`
}
