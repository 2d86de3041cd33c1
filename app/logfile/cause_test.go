package logfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/sirupsen/logrus"
)

func TestAnErrorIsLoggedByItsCauseWithoutNames(t *testing.T) {
	err := errors.Join(
		fmt.Errorf("saving diary.txt: %w", &fs.PathError{Op: "open", Path: "diary.txt", Err: fs.ErrPermission}),
		&os.LinkError{Op: "rename", Old: "diary.txt", New: "diary.bak", Err: fs.ErrExist})
	line, _ := causeOnly{&logrus.TextFormatter{}}.Format(logrus.WithError(err))
	if text := string(line); strings.Contains(text, "diary") || !strings.Contains(text, "open: permission denied; rename: file already exists") {
		t.Errorf("the log reads %s", text)
	}
}
