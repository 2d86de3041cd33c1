package desktop

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

func startupFile() string { return filepath.Join(xdg.ConfigHome, "autostart", appID+".desktop") }

// startupEntry escapes the path once as an argument and again as a value, as the Desktop Entry Specification has it.
// With TryExec, a desktop passes over the entry once the program has been uninstalled.
func startupEntry(program string) string {
	value := strings.NewReplacer(`\`, `\\`, "\n", `\n`).Replace
	argument := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "`", "\\`", `$`, `\$`, `%`, `%%`).Replace(program)
	return fmt.Sprintf("[Desktop Entry]\nType=Application\nName=%s\nIcon=%s\nTryExec=%s\nExec=\"%s\"\n", appName, appID, value(program), value(argument))
}
