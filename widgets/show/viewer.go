package show

import "image"

// Viewer is what the widget of that name shows.
type Viewer struct {
	// Back and Files are at the left.
	Back  Action
	Files *Rows

	Title, Summary string
	Actions        []Action
	Tabs           []string
	Tab            int
	OnTab          func(index int)
	// Steps goes from one change, or photo, to the next.
	Steps Offer
	Notes []Status
	Rows  *Rows

	// Grid is set if the rows are its GridRows. Cell names the one that is selected, and About says what it holds.
	Grid        *Grid
	Cell, About string
	Sheets      Choice
}

// ShelvedRow is a file in the viewer's list.
type ShelvedRow struct {
	Key        ID
	Pill, Name string
	Tone       Tone
	Selected   bool
}

// Grid is a sheet. It never changes, so rows compare it by address.
type Grid struct {
	Columns []GridColumn
	Rows    int
	Line    func(index int) GridLine
}

// GridColumn has room for about Length characters.
type GridColumn struct {
	Name   string
	Tone   Tone
	Length int
}

// GridLine is a row of a grid, with a cell for each column.
type GridLine struct {
	Name  string
	Tone  Tone
	Cells []GridCell
}

// GridCell is a cell. Old is what a changed one held.
type GridCell struct {
	Text, Old string
	Tone      Tone
	// Fill is the file's own colour as 0xAARRGGBB, or zero.
	Fill                               uint32
	Bold, Right, Struck, Quiet, Failed bool
}

// GridRow shows a line of a grid, or with an Index of -1 the names of its columns. The verb of a cell is its column.
type GridRow struct {
	Key   ID
	Grid  *Grid
	Index int
	// From is the first column in view, and Selected is -1 unless one of its cells is.
	From, Selected int
}

// Paper is a document. It never changes, so rows compare it by address.
type Paper struct{ Block func(index int) Block }

// BlockKind says how a Block is set.
type BlockKind uint8

// The kinds of block. A section names what follows, and a note stands for something that is not drawn.
const (
	BlockParagraph BlockKind = iota
	BlockHeading
	BlockItem
	BlockCode
	BlockTableRow
	BlockSection
	BlockNote
)

// Block is a paragraph, or the like.
type Block struct {
	Kind   BlockKind
	Level  int
	Marker string
	Tone   Tone
	// Cells holds one, unless it is a row of a table, whose columns are as wide as their Shares.
	Cells  [][]Span
	Shares []float32
}

// Span is text in one style. With a Tone it has been added or removed.
type Span struct {
	Text                       string
	Tone                       Tone
	Bold, Italic, Link, Struck bool
}

// BlockRow shows a block of a paper. Current marks the change that the person has gone to.
type BlockRow struct {
	Key     ID
	Paper   *Paper
	Index   int
	Current bool
}

// Picture has its size before it has its Image. Note says why it will have none.
type Picture struct {
	Image         image.Image
	Width, Height int
	Caption, Note string
}

// PicturesRow shows one picture, or two side by side.
type PicturesRow struct {
	Key      ID
	Pictures [2]Picture
	Count    int
	Tone     Tone
	// Whole keeps them low enough to be seen at once in Room, the height of the list. The Viewer sets that.
	Whole bool
	Room  float32
}

// PhotosRow is a row of a gallery. The verb of a photo is its index.
type PhotosRow struct {
	Key    ID
	Photos [6]Result
}

func (r ShelvedRow) ID() ID  { return r.Key }
func (r GridRow) ID() ID     { return r.Key }
func (r BlockRow) ID() ID    { return r.Key }
func (r PicturesRow) ID() ID { return r.Key }
func (r PhotosRow) ID() ID   { return r.Key }
