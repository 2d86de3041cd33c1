package show

import (
	"image"
	"strings"
)

// Row is a row of a feed, and one of the value types of this package. Rows are compared with ==.
//
// Each has a Key, which names it from one Set to the next so that it keeps its place on screen and the
// keyboard's focus while other rows come and go. A row without one is known by its index.
type Row interface {
	ID() ID
}

// Check is the state of a row's check box.
type Check uint8

// The states. Mixed is for a folder in which only some files are chosen.
const (
	NoCheck Check = iota
	Unchecked
	Checked
	Mixed
)

// RowAction is a button in a row. One without a label is not shown.
type RowAction struct {
	Verb  Verb
	Label string
	// On marks the one that is chosen, among buttons that offer a choice.
	On bool
}

// Verb is what a RowAction does. Whoever makes the rows defines their verbs.
type Verb int

// Names is a list of file names that can be compared.
type Names struct{ joined string }

// NamesOf returns names as one value.
func NamesOf(names ...string) Names { return Names{strings.Join(names, "\x00")} }

// All returns the names.
func (n Names) All() []string {
	return strings.FieldsFunc(n.joined, func(r rune) bool { return r == 0 })
}

// TitleRow names what the feed is about.
type TitleRow struct {
	Key  ID
	Text string
}

// TextRow is wrapped plain text. Without a tone it is in the ordinary colour, or the Quiet one.
type TextRow struct {
	Key   ID
	Text  string
	Tone  Tone
	Quiet bool
	// Small and Strong change its size and weight.
	Small, Strong bool
}

// HeadingRow is the small, quiet label of a section. It brings its own space above.
type HeadingRow struct {
	Key  ID
	Text string
}

// PersonRow is what the person wrote, as plain text, with a Status such as "Waiting for Claude".
type PersonRow struct {
	Key          ID
	Text, Status string
	Attachments  Names
	Action       RowAction
	// Bare leaves out the Copy button.
	Bare bool
}

// ClaudeRow is what Claude wrote, or has written so far.
type ClaudeRow struct {
	Key      ID
	Markdown string
	// Bare leaves out the Copy button.
	Bare bool
}

// ActivityRow is one thing that happened. With HasDetails it can be tapped, and Open shows that it has been.
type ActivityRow struct {
	Key              ID
	Text, Time       string
	Tone             Tone
	Indent           int
	HasDetails, Open bool
}

// FoldRow is a small link that opens or closes the rows after it.
type FoldRow struct {
	Key  ID
	Text string
	Open bool
}

// CodeRow is a listing, such as the details under an open activity.
type CodeRow struct {
	Key           ID
	Caption, Text string
	// Literal spells out even a carriage return at the end of a line, as a shell would not drop it.
	Literal bool
}

// FileRow is one changed file. It can always be tapped.
type FileRow struct {
	Key      ID
	Check    Check
	Pill     string
	PillTone Tone
	// OldName is set for a file that was moved.
	Name, OldName string
	// Note is a second line, such as a conflict.
	Note     string
	NoteTone Tone
	// Detail is quiet text at the right. An Action takes its place.
	Detail string
	Action RowAction
}

// FolderRow heads the files in one folder.
type FolderRow struct {
	Key   ID
	Name  string
	Count int
	Check Check
}

// GroupRow is a card that sums up some files.
type GroupRow struct {
	Key           ID
	Check         Check
	Title, Detail string
	Tone          Tone
	Action        RowAction
}

// StripRow shows the first few of some pictures, and a text for the rest. One that is nil is still loading.
type StripRow struct {
	Key      ID
	Pictures [6]image.Image
	Count    int
	More     string
}

// FindingRow is a card about a fault, with buttons.
type FindingRow struct {
	Key     ID
	Text    string
	Buttons [2]RowAction
}

// CellRow says what a cell of a grid holds.
type CellRow struct {
	Key        ID
	Name, Text string
}

// ActionsRow is a wrapping row of small buttons, after some quiet words.
type ActionsRow struct {
	Key     ID
	Text    string
	Buttons [6]RowAction
}

func (r TitleRow) ID() ID    { return r.Key }
func (r TextRow) ID() ID     { return r.Key }
func (r HeadingRow) ID() ID  { return r.Key }
func (r PersonRow) ID() ID   { return r.Key }
func (r ClaudeRow) ID() ID   { return r.Key }
func (r ActivityRow) ID() ID { return r.Key }
func (r FoldRow) ID() ID     { return r.Key }
func (r CodeRow) ID() ID     { return r.Key }
func (r FileRow) ID() ID     { return r.Key }
func (r FolderRow) ID() ID   { return r.Key }
func (r GroupRow) ID() ID    { return r.Key }
func (r StripRow) ID() ID    { return r.Key }
func (r FindingRow) ID() ID  { return r.Key }
func (r CellRow) ID() ID     { return r.Key }
func (r ActionsRow) ID() ID  { return r.Key }
