package app

import (
	"os"
	"strings"

	"github.com/sirupsen/logrus"

	"tickmark/app/desktop"
	"tickmark/app/present"
)

// toolkitLog takes what Fyne logs. That is the only word it gives before it exits for want of OpenGL.
type toolkitLog struct{}

func (toolkitLog) Write(line []byte) (int, error) {
	text := strings.TrimSpace(string(line))
	// The lines after an error's first give its cause, which can hold a file's name or content.
	if !strings.Contains(text, "Fyne error") && !strings.Contains(text, "PlatformError") {
		return len(line), nil
	}
	logrus.Warn(text)
	for _, fatal := range []string{
		"window creation error", "failed to initialise GLFW", "failed to initialise OpenGL", "The DISPLAY environment", "Failed to open display",
	} {
		if strings.Contains(text, fatal) {
			title, why := present.NoWindow()
			_, _ = os.Stderr.WriteString(title + ". " + why + "\n")
			desktop.Alert(title, why)
			os.Exit(1)
		}
	}
	return len(line), nil
}
