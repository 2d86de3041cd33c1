package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"tickmark/tracker/paths"
)

// roots is an os.Root over all of a job's folders.
type roots struct {
	paths.Folders
	open map[string]*os.Root
}

func openRoots(place paths.Folders) (roots, error) {
	r := roots{place, map[string]*os.Root{}}
	for _, folder := range place.Changeable() {
		root, err := os.OpenRoot(folder)
		if err != nil {
			r.close()
			return r, err
		}
		r.open[folder] = root
	}
	return r, nil
}

func (r roots) close() {
	for _, root := range r.open {
		done(root)
	}
}

// at returns the root that holds a path, and the path as that root takes it.
func (r roots) at(path string) (*os.Root, string) {
	folder, rest := r.Split(path)
	return r.open[folder], filepath.Join(".", filepath.FromSlash(rest))
}

func (r roots) openFile(path string) (*os.File, error) {
	root, name := r.at(path)
	return root.Open(name)
}

func (r roots) lstat(path string) (fs.FileInfo, error) {
	root, name := r.at(path)
	return root.Lstat(name)
}

func (r roots) chmod(path string, mode fs.FileMode) error {
	root, name := r.at(path)
	return root.Chmod(name, mode)
}

func (r roots) remove(path string) error {
	root, name := r.at(path)
	return root.Remove(name)
}

// apart reports whether two paths are in different folders of the job's, and so perhaps on different disks.
func (r roots) apart(a, b string) bool {
	first, _ := r.Split(a)
	second, _ := r.Split(b)
	return first != second
}

func (r roots) rename(from, to string) error {
	if r.apart(from, to) {
		return os.Rename(r.Abs(from), r.Abs(to))
	}
	root, source := r.at(from)
	_, target := r.at(to)
	return root.Rename(source, target)
}

// respell changes the case of a folder's name. Go takes the new spelling for another folder if its inode differs. The
// system never renames over one that holds anything.
func (r roots) respell(from, to string) error {
	if err := r.rename(from, to); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syscall.Rename(r.Abs(from), r.Abs(to))
}
