package history

import (
	"bytes"

	"github.com/klauspost/compress/zstd"

	"tickmark/tracker"
)

// largeRow is the size above which a row is packed as it is written. One event can list 100,000 files, and
// SQLite would make several copies of its text.
const largeRow = 8 * packSize

// rowWriter gathers the lines of a new row.
type rowWriter struct {
	data   bytes.Buffer
	packer *zstd.Encoder // Nil while the row is small.
}

func (w *rowWriter) Write(text []byte) (int, error) {
	if w.packer == nil {
		if w.data.Len()+len(text) <= largeRow {
			return w.data.Write(text)
		}
		plain := w.data.Bytes()
		w.data, w.packer = bytes.Buffer{}, newPacker()
		w.packer.Reset(&w.data)
		if _, err := w.packer.Write(plain); err != nil {
			return 0, err
		}
	}
	return w.packer.Write(text)
}

func encodeRow(records []tracker.Record) (data []byte, packed bool, err error) {
	var w rowWriter
	if err = encodeTo(&w, records); err == nil && w.packer != nil {
		err = w.packer.Close()
	}
	return w.data.Bytes(), w.packer != nil, err
}
