package undo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/recorder"
)

// discard puts what a restore has taken away into the Bin, as one dated folder. If the Bin will not have
// it, that folder stays in Tickmark's own.
func discard(ctx context.Context, job recorder.Job, lost []checkpoint.Change) tracker.Discarded {
	discarded := tracker.Discarded{Files: len(lost)}
	if len(lost) == 0 {
		return discarded
	}
	name := fmt.Sprintf("%.40s, Tickmark %s", filepath.Base(job.Job().Folder), time.Now().Format("2006-01-02 15.04.05"))
	dir, err := gather(job, name, lost)
	if err == nil && job.Bin != nil {
		if discarded.Folder, err = job.Bin(ctx, dir); err == nil {
			discarded.InBin = true
			return discarded
		}
		logrus.WithError(err).Warn("the Bin did not take what an undo removed")
		// A Bin that is too small deletes what it is given.
		if _, err = os.Lstat(dir); err != nil {
			dir, err = gather(job, name, lost)
		}
	}
	if discarded.Folder = dir; err != nil {
		logrus.WithError(err).Warn("could not copy what an undo removed")
		discarded.Folder = ""
	}
	return discarded
}

// gather writes the earlier versions of some changes into a new folder, under their own paths.
func gather(job recorder.Job, name string, lost []checkpoint.Change) (string, error) {
	dir := filepath.Join(job.Data, "removed", name)
	err := errors.Join(os.MkdirAll(filepath.Dir(dir), 0o700), os.Mkdir(dir, 0o700))
	for n := 2; errors.Is(err, fs.ErrExist); n++ {
		dir = filepath.Join(job.Data, "removed", fmt.Sprint(name, " ", n))
		err = os.Mkdir(dir, 0o700)
	}
	if err != nil {
		return "", err
	}
	for _, change := range lost {
		if err := write(job.Checkpoints, change.Before, filepath.Join(dir, filepath.FromSlash(change.Path))); err != nil {
			return "", errors.Join(err, os.RemoveAll(dir))
		}
	}
	return dir, nil
}

func write(store *checkpoint.Store, v *checkpoint.Version, path string) error {
	content, err := store.Read(v)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, v.Mode.Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close(), os.Chtimes(path, v.ModTime, v.ModTime))
}
