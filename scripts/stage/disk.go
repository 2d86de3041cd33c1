//go:build linux

package stage

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// Disk is a file system in a file. Only root can mount one, so for others the test is skipped.
type Disk struct {
	t testing.TB
	// Image is the file, and Dir where it is mounted.
	Image, Dir string
}

// NewDisk makes and mounts a disk of a kind such as "xfs". Its image is in a folder.
func NewDisk(t testing.TB, kind, in string, gigabytes int64) Disk {
	t.Helper()
	d := Disk{t, filepath.Join(in, kind+".img"), t.TempDir()}
	if err := errors.Join(os.WriteFile(d.Image, nil, 0o600), os.Truncate(d.Image, gigabytes<<30)); err != nil {
		t.Fatal(err)
	}
	d.run("/sbin/mkfs."+kind, d.Image)
	if kind == "exfat" {
		d.run("mount", "-o", "loop", "-t", "exfat-fuse", d.Image, d.Dir)
	} else {
		d.Mount(d.Image)
	}
	t.Cleanup(d.Unmount)
	return d
}

func (d Disk) run(words ...string) {
	d.t.Helper()
	if said, err := exec.Command(words[0], words[1:]...).CombinedOutput(); err != nil {
		d.t.Skipf("no disk can be made here: %q: %v %s", words, err, said)
	}
}

// Mount puts an image in the disk's place.
func (d Disk) Mount(image string) { d.t.Helper(); d.run("mount", "-o", "loop", image, d.Dir) }

// Unmount takes the disk away.
func (d Disk) Unmount() { _ = syscall.Unmount(d.Dir, syscall.MNT_DETACH) }

// Used returns how many bytes of the disk are taken.
func (d Disk) Used() float64 {
	syscall.Sync()
	var state syscall.Statfs_t
	if err := syscall.Statfs(d.Dir, &state); err != nil {
		d.t.Fatal(err)
	}
	return float64(state.Blocks-state.Bfree) * float64(state.Bsize)
}
