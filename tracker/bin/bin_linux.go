package bin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"
)

// Put follows the FreeDesktop.org Trash specification, which is all that Linux desktops share.
func Put(_ context.Context, dir string) (string, error) {
	files, infos := filepath.Join(xdg.DataHome, "Trash", "files"), filepath.Join(xdg.DataHome, "Trash", "info")
	if err := errors.Join(os.MkdirAll(files, 0o700), os.MkdirAll(infos, 0o700)); err != nil {
		return "", err
	}
	name := filepath.Base(dir)
	info, err := os.OpenFile(filepath.Join(infos, name+".trashinfo"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	for n := 2; errors.Is(err, fs.ErrExist); n++ {
		name = fmt.Sprint(filepath.Base(dir), " ", n)
		info, err = os.OpenFile(filepath.Join(infos, name+".trashinfo"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	}
	if err != nil {
		return "", err
	}
	// The Bin's own Restore puts it at this path, where the person can find it.
	origin := url.URL{Path: filepath.Join(xdg.Home, name)}
	_, err = fmt.Fprintf(info, "[Trash Info]\nPath=%s\nDeletionDate=%s\n", origin.EscapedPath(), time.Now().Format("2006-01-02T15:04:05"))
	if err = errors.Join(err, info.Close()); err == nil {
		err = os.Rename(dir, filepath.Join(files, name))
	}
	if err != nil {
		return "", errors.Join(err, os.Remove(info.Name()))
	}
	return name, nil
}
