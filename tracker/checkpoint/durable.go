package checkpoint

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const tempSuffix = ".tmp"

// writeFile replaces path so that a crash leaves the old content or the new.
func writeFile(path string, data []byte) error {
	f, err := createTemp(filepath.Dir(path))
	if err != nil {
		return err
	}
	if _, err := f.Write(data); err != nil {
		discard(f)
		return err
	}
	return publish(f, path)
}

// createTemp makes a file that only its owner can read.
func createTemp(dir string) (*os.File, error) { return os.CreateTemp(dir, "*"+tempSuffix) }

// copyTemp returns a temporary file in dir with what is left to read of source.
func copyTemp(source io.Reader, dir string) (*os.File, error) {
	f, err := createTemp(dir)
	if err != nil {
		return nil, err
	}
	if _, err := io.Copy(f, source); err != nil {
		discard(f)
		return nil, err
	}
	return f, nil
}

// publish closes a temporary file and gives it its lasting name, durably.
func publish(f *os.File, path string) error {
	err := errors.Join(f.Sync(), f.Close())
	if err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		discard(f)
		return err
	}
	return syncDir(os.Open, filepath.Dir(path))
}

// discard removes a temporary file. If it cannot, the next sweep does.
func discard(f *os.File) {
	_ = f.Close()
	_ = os.Remove(f.Name())
}

// removeFile removes a file that may already be gone.
func removeFile(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// done closes something that was only read, which cannot lose data.
func done(c io.Closer) { _ = c.Close() }
