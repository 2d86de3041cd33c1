package look

import (
	"bytes"
	"encoding/binary"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// mono is Fyne's code font with Inter's ascent and more room under the baseline. Fyne cuts text at its
// font's height but takes the baseline from the first letter, which may be a taller Japanese one, and
// so would hide the underscores of a command.
var mono = sync.OnceValue(func() fyne.Resource {
	const (
		tableOffset     = 8 // In an entry of the font's directory.
		ascent, descent = 4, 6
		em              = 2048
	)
	data := bytes.Clone(theme.DefaultTextMonospaceFont().Content())
	hhea := data[binary.BigEndian.Uint32(data[bytes.Index(data, []byte("hhea"))+tableOffset:]):]
	binary.BigEndian.PutUint16(hhea[ascent:], em*107/100)
	binary.BigEndian.PutUint16(hhea[descent:], 1<<16-em*43/100)
	return fyne.NewStaticResource("DejaVuSansMono-Spaced.ttf", data)
})
