package checkpoint

import (
	"encoding/hex"
	"path/filepath"

	"github.com/zeebo/blake3"
)

const (
	indexMagic  = "TMINDX1\n"
	indexSuffix = ".index"
)

func indexName(folder string) string {
	sum := blake3.Sum256([]byte(folder))
	return hex.EncodeToString(sum[:16])
}

func (s *Store) indexPath(name string) string {
	return filepath.Join(s.dir, foldersDir, name+indexSuffix)
}

// readIndex returns the folder that an index is of, and its top listing.
func readIndex(path string) (folder string, root Hash, err error) {
	d, err := readFramed(path, indexMagic)
	if err != nil {
		return "", Hash{}, err
	}
	folder, root = d.string(), d.hash()
	return folder, root, d.err
}

// loadIndex returns a folder's stored index, or nil. An index only saves time,
// so one that cannot be read is as good as none.
func (s *Store) loadIndex(c *catalog, folder string) *node {
	_, top, err := readIndex(s.indexPath(indexName(folder)))
	if err != nil {
		return nil
	}
	root, err := c.loadTree(top)
	if err != nil {
		return nil
	}
	return root
}

func (f *folderState) writeIndex() error {
	if f.index == f.written {
		return nil
	}
	top, err := f.catalog.saveTree(f.index)
	if err != nil {
		return err
	}
	var e encoder
	e.string(f.key)
	e.hash(top)
	if err := writeFramed(f.store.indexPath(indexName(f.key)), indexMagic, e.buf); err != nil {
		return err
	}
	f.written = f.index
	return nil
}
