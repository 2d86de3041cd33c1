package checkpoint

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"tickmark/tracker/paths"

	"github.com/zeebo/blake3"
)

// zeroTime leaves a date as it is.
var zeroTime time.Time

// temporary names the file that is renamed over path. It lies beside it, to be
// on the same disk, and can be found again after a crash.
func temporary(token, path string) string {
	sum := blake3.Sum256([]byte(path))
	return join(parent(path), fmt.Sprintf(".tickmark-%s-%x%s", token, sum[:6], tempSuffix))
}

// removeTemporaries clears away what an interrupted restore was writing. What
// cannot be removed is seen by the next capture like any other file.
func removeTemporaries(place paths.Folders, in intent) {
	root, err := openRoots(place)
	if err != nil {
		return
	}
	defer root.close()
	for _, d := range in.deltas {
		_ = root.remove(temporary(in.token, d.path))
	}
}

// write puts a file or link in place with one rename.
func (r *restorer) write(op operation) (err error) {
	name, there := op.Path, op.now
	if there.Type == Dir {
		there = nothing // An earlier stage removed it.
	}
	if alike(there, op.After) {
		if err := r.expect(op.Path, there); err != nil {
			return err
		}
		return r.retouch(name, there, op.After)
	}
	temp := temporary(r.token, op.Path)
	defer func() {
		if err != nil {
			_ = r.root.remove(temp)
		}
	}()
	switch {
	case op.After.Unsaved != 0:
		return ErrNotSaved
	case op.After.Type == Link:
		root, local := r.root.at(temp)
		err = root.Symlink(filepath.FromSlash(op.After.Target), local)
	default:
		err = r.writeContent(temp, op.After)
	}
	if err != nil {
		return err
	}
	if err := r.expect(op.Path, there); err != nil {
		return err
	}
	if runtime.GOOS == "windows" && there.Type == File && there.Mode&0o200 == 0 {
		// Windows will not replace a read-only file.
		if err := r.root.chmod(name, there.Mode|0o200); err != nil {
			return err
		}
		defer func() {
			if err != nil {
				_ = r.root.chmod(name, there.Mode)
			}
		}()
	}
	if err := r.root.rename(temp, name); err != nil || op.After.Type != File {
		return err
	}
	r.guard(name, op.After)
	return nil
}

// guard comes last, since what it sets may bar any further change. The content matters more than a flag
// that the system refuses.
func (r *restorer) guard(name string, v *Version) {
	_ = guard(r.root.Abs(name), v.attrs)
}

func (r *restorer) writeContent(temp string, v *Version) error {
	content, err := r.catalog.open(v.Content)
	if err != nil {
		return err
	}
	defer done(content)
	root, local := r.root.at(temp)
	f, err := root.OpenFile(local, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	for err == nil {
		if _, err = io.CopyN(f, content, 16*blockSize); err == nil {
			err = r.ctx.Err()
		}
	}
	if errors.Is(err, io.EOF) {
		_ = writeAttrs(f, v.attrs) // The content matters more than an attribute that the system refuses.
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err != nil {
		return err
	}
	return r.setModeAndDate(temp, v)
}

// retouch gives a file or folder that is now as was the attributes, mode and date of v.
func (r *restorer) retouch(name string, was, v *Version) error {
	if v.Type == Link {
		return nil
	}
	var err error
	if v.Unsaved == 0 && (was.attrs != v.attrs || was.Type != v.Type) {
		defer r.guard(name, v)
		err = r.setAttrs(name, v)
	}
	return errors.Join(err, r.setModeAndDate(name, v))
}

func (r *restorer) setAttrs(name string, v *Version) error {
	if err := r.root.chmod(name, v.Mode|0o600); err != nil {
		return err
	}
	f, err := r.root.openFile(name)
	if err != nil {
		return err
	}
	defer done(f)
	return writeAttrs(f, v.attrs)
}

func (r *restorer) setModeAndDate(name string, v *Version) error {
	root, local := r.root.at(name)
	// Some FUSE disks silently ignore one date without the other.
	if err := root.Chtimes(local, v.ModTime, v.ModTime); err != nil {
		return err
	}
	// Disks without modes refuse any chmod, so none is tried that is not needed.
	if info, err := r.root.lstat(name); err == nil && posixMode(info.Mode()) == posixMode(v.Mode) {
		return nil
	}
	return r.root.chmod(name, v.Mode)
}
