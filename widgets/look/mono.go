package look

import (
	"bytes"
	"encoding/binary"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// mono is Fyne's code font with a gap under each line. Fyne rounds the baseline down the page and cuts
// text at its line's height, which without the gap hides every underscore at 12 px.
var mono = sync.OnceValue(func() fyne.Resource {
	data := bytes.Clone(theme.DefaultTextMonospaceFont().Content())
	const tableOffset, lineGap = 8, 8 // Where the two fields lie in a directory entry and in the table.
	hhea := binary.BigEndian.Uint32(data[bytes.Index(data, []byte("hhea"))+tableOffset:])
	binary.BigEndian.PutUint16(data[hhea+lineGap:], 240)
	return fyne.NewStaticResource("DejaVuSansMono-Spaced.ttf", data)
})
