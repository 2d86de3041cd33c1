package toolkit

import (
	"strings"

	"golang.org/x/sys/windows"
)

// displayLanguage returns that of Windows' own menus. Fyne's locale is the format of dates and numbers.
func displayLanguage() string {
	names, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // Without them, the locale serves.
	code, _, _ := strings.Cut(strings.Join(names, "-"), "-")
	return code
}
