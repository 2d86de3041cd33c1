package logfile

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/sirupsen/logrus"
)

// causeOnly logs an error as its innermost cause, since what is wrapped around that can name the
// person's files.
type causeOnly struct{ logrus.Formatter }

func (f causeOnly) Format(entry *logrus.Entry) ([]byte, error) {
	if err, ok := entry.Data[logrus.ErrorKey].(error); ok {
		entry.Data[logrus.ErrorKey] = cause(err)
	}
	return f.Formatter.Format(entry)
}

func cause(err error) string {
	switch e := err.(type) { //nolint:errorlint // It takes the chain apart link by link.
	case *fs.PathError:
		return e.Op + ": " + cause(e.Err)
	case *os.LinkError:
		return e.Op + ": " + cause(e.Err)
	case interface{ Unwrap() []error }:
		var causes []string
		for _, inner := range e.Unwrap() {
			causes = append(causes, cause(inner))
		}
		return strings.Join(causes, "; ")
	}
	if inner := errors.Unwrap(err); inner != nil {
		return cause(inner)
	}
	return err.Error()
}
