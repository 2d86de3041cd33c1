// Package document reads a workbook, a text, slides, a PDF or a picture into plain data, for the viewer,
// comparisons, checks and Claude. It fetches nothing and runs nothing.
//
// Its readers may take any time and memory over a hostile file, so the app calls them through package reader.
package document

import (
	"errors"
	"path"
	"strings"
)

// Limits on one file. Past any of them it is ErrTooLarge.
const (
	// MaxSize is the most bytes in a file, and maxUnpacked the most that an Office file may unpack to.
	MaxSize     = 200 << 20
	maxUnpacked = 1 << 30
	maxLines    = 2_000_000
	maxPixels   = 260_000_000
)

// Kind says which fields of a Document are filled.
type Kind uint8

// The kinds. Text has Lines, Workbook has Sheets, Unknown has nothing, and the rest have Blocks.
const (
	Unknown Kind = iota
	Text
	Workbook
	Prose
	Slides
	Pages
	Image
)

// ReadError is why a file cannot be read.
type ReadError uint8

// The troubles. Only ErrDamaged says that something is wrong with the file.
const (
	ErrDamaged ReadError = iota + 1
	ErrLocked
	ErrTooLarge
)

func (t ReadError) Error() string {
	return [...]string{ErrDamaged: "the file is damaged", ErrLocked: "the file needs a password", ErrTooLarge: "the file is too large"}[t]
}

// File is one version of a file. Its name only says what kind it is.
type File struct {
	Name string
	Data []byte
	// FirstRows, if set, is how many are wanted of each sheet of a workbook. No formula is then worked out.
	FirstRows int
}

// Document is what a file holds.
type Document struct {
	Kind    Kind
	Trouble ReadError
	Size    int
	Lines   []string
	Blocks  []Block
	Sheets  []Sheet
	Styles  []Style
	// Plain is set for a workbook with no formats, such as a CSV.
	Plain bool
	Parts []Part
}

// Part is something in a document that is known only by name.
type Part struct {
	Kind PartKind
	// Sheet and Cell say where it is in a workbook.
	Sheet, Cell string
	Name        string
	// Identity tells it from others of its kind where its name does not, and Detail changes when it does.
	Identity, Detail string
}

// PartKind says what a Part is. The values are stored in the history.
type PartKind string

// The kinds of part. PartObject is one that Tickmark does not look into, such as a diagram or an embedded file.
const (
	PartSheet   PartKind = "sheet"
	PartChart   PartKind = "chart"
	PartNote    PartKind = "note"
	PartPicture PartKind = "picture"
	PartLink    PartKind = "link"
	PartShape   PartKind = "shape"
	PartPivot   PartKind = "pivot"
	PartMacros  PartKind = "macros"
	PartObject  PartKind = "object"
)

var readers = []struct {
	endings string
	kind    Kind
	read    func(*Document, File) error
}{
	{".xlsx .xlsm .xltx", Workbook, readWorkbook}, {".csv .tsv", Workbook, readCSV},
	{".docx .docm .dotx", Prose, readWord}, {".md .markdown", Prose, readMarkdown},
	{".pptx .pptm", Slides, readSlides}, {".pdf", Pages, readPDF},
	{".jpg .jpeg .png .gif .webp .bmp .tif .tiff .heic .heif", Image, readImage},
}

// KindOf returns what a file of some name should be. Any other is read as Text if it is that.
func KindOf(name string) Kind {
	kind, _ := readerOf(name)
	return kind
}

func readerOf(name string) (Kind, func(*Document, File) error) {
	for _, reader := range readers {
		if ending := strings.ToLower(path.Ext(strings.TrimSpace(name))); ending != "" && strings.Contains(reader.endings+" ", ending+" ") {
			return reader.kind, reader.read
		}
	}
	return Text, readText
}

// errUnknown is for a file that may be sound, but is of no kind that can be read.
var errUnknown = errors.New("of no known kind")

// Read reads any file at all.
func Read(file File) *Document {
	kind, read := readerOf(file.Name)
	d := &Document{Kind: kind, Size: len(file.Data)}
	err := guarded(func() error { return read(d, file) })
	switch trouble, known := errors.AsType[ReadError](err); {
	case err == nil:
		return d
	case errors.Is(err, errUnknown):
		return &Document{Size: d.Size}
	case known:
		return &Document{Kind: kind, Size: d.Size, Trouble: trouble}
	}
	return &Document{Kind: kind, Size: d.Size, Trouble: ErrDamaged}
}

// guarded runs other people's decoders, which may panic over a file from anywhere.
func guarded(work func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = ErrDamaged
		}
	}()
	return work()
}
