package agent

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"
)

// A line of any length is read in bounded memory: a longer string is cut short, which keeps the
// line valid JSON, and a line that is still too long loses its end.
const (
	maxString = 2 << 20
	maxLine   = 16 << 20

	// bufferSize holds nearly every line whole, which spares it the clipper.
	bufferSize = 1 << 20
)

type lineReader struct {
	in *bufio.Reader
}

func newLineReader(r io.Reader) lineReader {
	return lineReader{bufio.NewReaderSize(r, bufferSize)}
}

// next returns a line that is valid until the next call. The last line comes with an error.
func (l lineReader) next() ([]byte, error) {
	piece, err := l.in.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return piece, err
	}
	var long clipper
	for errors.Is(err, bufio.ErrBufferFull) {
		long.add(piece)
		piece, err = l.in.ReadSlice('\n')
	}
	long.add(piece)
	return long.line, err
}

// clipper collects a JSON text, less the ends of its overlong strings.
type clipper struct {
	line     []byte
	inString bool
	cut      bool
	length   int // of the present string
	escape   int // bytes left of the present escape sequence; -1 right after its backslash
}

func (c *clipper) add(piece []byte) {
	for _, b := range piece {
		switch {
		case !c.inString:
			c.inString, c.length = b == '"', 0
		case c.escape < 0 && b == 'u':
			c.escape = 4
		case c.escape != 0:
			c.escape = max(c.escape-1, 0)
		case b == '"':
			c.inString, c.cut = false, false
		default:
			if !c.cut && c.length >= maxString && utf8.RuneStart(b) && len(c.line) < maxLine {
				c.cut = true
				c.line = append(c.line, "…"...)
			}
			if b == '\\' {
				c.escape = -1
			}
		}
		if c.length++; !c.cut && len(c.line) < maxLine {
			c.line = append(c.line, b)
		}
	}
}
