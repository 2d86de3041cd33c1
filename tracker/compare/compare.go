// Package compare works out what changed between two versions of a file, for display.
package compare

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"path"
	"strings"
)

// Limits on one version of a file. Past any of them, a comparison gives only sizes.
const (
	// MaxSize is the most bytes in a file.
	MaxSize = 64 << 20
	// MaxUnpacked is the most bytes that a Word or Excel file may unpack to.
	MaxUnpacked = 128 << 20
	// MaxLines is the most lines in a text, or paragraphs in a document.
	MaxLines = 2_000_000
	// MaxCells is the most cells in a workbook, counting the empty ones before the last of a row.
	MaxCells = 2_000_000
	// MaxPixels is the most pixels in an image.
	MaxPixels = 70_000_000
)

var (
	errTooLarge = errors.New("past a limit")
	errDamaged  = errors.New("not what its name says")
)

// Side is one version of a file. Open is nil if there is no such version.
type Side struct {
	Size int64
	Open func() (io.ReadCloser, error)
}

// Kind says how a change is shown.
type Kind int

// The kinds of comparison.
const (
	Sizes    Kind = iota // There is nothing to show but the two sizes.
	Text                 // Lines holds lines.
	Image                // Before and After hold pictures.
	Document             // Lines holds paragraphs, and table rows with " | " between their cells.
	Sheet                // Lines holds cells, such as "B4: 12", under a Heading for each sheet.
)

// Op says what a line of a comparison stands for.
type Op int

// The kinds of line.
const (
	Same    Op = iota
	Added      // It is only in the later version.
	Removed    // It is only in the earlier version.
	Gap        // Unchanged lines are left out here. It has no text.
	Heading    // Its text is the name of a sheet.
)

// Line is one row of a comparison. Its text is valid UTF-8 of any length, without its line ending.
type Line struct {
	Op   Op
	Text string
}

// Result is what changed.
type Result struct {
	Kind Kind
	// Lines holds the changes. In a text or a document, each has three lines of context.
	Lines []Line
	// Added and Removed count the Lines of those kinds.
	Added, Removed int
	// Before and After are upright and at most 1000 pixels each way. A missing version is nil.
	Before, After image.Image
	// TooLarge says that a limit is the reason for Sizes.
	TooLarge bool
	// FormatOnly says that the versions differ, but not in their words or values: in line endings,
	// encoding, styles or embedded pictures. Lines then holds only lines whose ending changed.
	FormatOnly bool
}

func (r *Result) add(op Op, text string) {
	r.Lines = append(r.Lines, Line{op, strings.ToValidUTF8(text, "\uFFFD")})
	if op == Added {
		r.Added++
	}
	if op == Removed {
		r.Removed++
	}
}

// Files compares two versions of the file called name. A file that is damaged, too large or of no
// known kind gives Sizes; the only errors are those of opening and reading. It may take seconds.
func Files(name string, before, after Side) (Result, error) {
	if before.Open != nil && before.Size > MaxSize || after.Open != nil && after.Size > MaxSize {
		return Result{TooLarge: true}, nil
	}
	a, err := before.read()
	if err != nil {
		return Result{}, fmt.Errorf("read the earlier version of %s: %w", name, err)
	}
	b, err := after.read()
	if err != nil {
		return Result{}, fmt.Errorf("read the later version of %s: %w", name, err)
	}
	r, err := contents(name, a, b)
	if err != nil {
		r = Result{TooLarge: errors.Is(err, errTooLarge)}
	}
	if r.Kind != Sizes && r.Kind != Image && len(r.Lines) == 0 && a != nil && b != nil {
		r.FormatOnly = !bytes.Equal(a, b)
	}
	return r, nil
}

// read gives at most one byte past MaxSize. Only a missing version is nil.
func (s Side) read() ([]byte, error) {
	if s.Open == nil {
		return nil, nil
	}
	file, err := s.Open()
	if err != nil {
		return nil, err
	}
	buf := bytes.NewBuffer(make([]byte, 0, max(s.Size, 0)+bytes.MinRead))
	_, err = buf.ReadFrom(io.LimitReader(file, MaxSize+1))
	return buf.Bytes(), errors.Join(err, file.Close())
}

func contents(name string, a, b []byte) (r Result, err error) {
	// The decoders are other people's code, reading files from anywhere.
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
	}()
	if len(a) > MaxSize || len(b) > MaxSize {
		return r, errTooLarge
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff":
		r.Kind = Image
		r.Before, r.After, err = both(a, b, preview)
		return r, err
	case ".docx", ".docm":
		return documents(a, b)
	case ".xlsx", ".xlsm":
		return workbooks(a, b)
	case ".pdf":
		// Some hold no binary data, and would pass for text.
		return r, nil
	}
	return texts(a, b)
}

// both decodes the versions that exist.
func both[T any](a, b []byte, decode func([]byte) (T, error)) (x, y T, err error) {
	if a != nil {
		x, err = decode(a)
	}
	if b != nil && err == nil {
		y, err = decode(b)
	}
	return x, y, err
}
