package paths

import (
	"errors"
	"os"
)

// Flush makes what has been written to a file outlast a power cut.
func Flush(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
