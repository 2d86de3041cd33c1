package desktop

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

func startupFile() string { return filepath.Join(xdg.ConfigHome, "autostart", appID+".desktop") }

// startupEntry escapes the path once as an argument and again as a value, as the Desktop Entry Specification has it.
func startupEntry(program string) string {
	quoted := strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`).Replace(program)
	return fmt.Sprintf("[Desktop Entry]\nType=Application\nName=%s\nIcon=%s\nExec=\"%s\"\n", appName, appID, quoted)
}
