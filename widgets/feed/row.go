package feed

import (
	"image"
	"strings"

	"tickmark/widgets/look"
)

// Row is one of the value types in this file. Rows are compared with ==.
//
// Each has a Key, which names it from one Set to the next so that it keeps its place on screen and the
// keyboard's focus while other rows come and go. A row without one is known by its index.
type Row interface {
	key() string
	draw(c *cell) (height float32)
}

// Check is the state of a row's check box.
type Check uint8

// Mixed is for a folder in which only some files are chosen.
const (
	NoCheck Check = iota
	Unchecked
	Checked
	Mixed
)

// Action is a button. Its ID is passed to OnAction. One without a label is not shown.
type Action struct{ ID, Label string }

// Names is a list of file names that can be compared.
type Names struct{ joined string }

// NamesOf returns names as one value.
func NamesOf(names ...string) Names { return Names{strings.Join(names, "\x00")} }

// Title names what the feed is about.
type Title struct{ Key, Text string }

// Paragraph is wrapped plain text. Without a tone it is in the ordinary colour, or the Quiet one.
type Paragraph struct {
	Key, Text string
	Tone      look.Tone
	Quiet     bool
}

// Heading is the small, quiet label of a section. It brings its own space above.
type Heading struct{ Key, Text string }

// PersonMessage is what the person wrote, as plain text, with a Status such as "Waiting for Claude".
type PersonMessage struct {
	Key, Text, Status string
	Attachments       Names
}

// ClaudeMessage is what Claude wrote, or has written so far.
type ClaudeMessage struct{ Key, Markdown string }

// Activity is one thing that happened. With HasDetails it can be tapped, and Open shows that it has been.
type Activity struct {
	Key, Text, Time  string
	Tone             look.Tone
	Indent           int
	HasDetails, Open bool
}

// Code is a listing, such as the details under an open activity.
type Code struct{ Key, Caption, Text string }

// File is one changed file. It can always be tapped.
type File struct {
	Key      string
	Check    Check
	Pill     string
	PillTone look.Tone
	// OldName is set for a file that was moved.
	Name, OldName string
	Open          bool
	// Note is a second line, such as a conflict.
	Note     string
	NoteTone look.Tone
	// Detail is quiet text at the right. An Action takes its place.
	Detail string
	Action Action
}

// Folder heads the files in one folder.
type Folder struct {
	Key, Name string
	Count     int
	Check     Check
}

// DiffKind says what a line of a comparison is.
type DiffKind uint8

// A gap stands for lines that were left out, and a heading names what follows.
const (
	DiffSame DiffKind = iota
	DiffAdded
	DiffRemoved
	DiffGap
	DiffHeading
)

// DiffLine is one line of a comparison, without a leading sign. First and Last close the box around a run.
type DiffLine struct {
	Key, Text   string
	Kind        DiffKind
	First, Last bool
}

// Pictures shows an image before and after a change. Either may be nil. Images are scaled on the UI thread,
// so pass thumbnails, and the same pointers each time.
type Pictures struct {
	Key           string
	Before, After image.Image
}

// Actions is a wrapping row of small buttons.
type Actions struct {
	Key     string
	Buttons [6]Action
}

func (r Title) key() string         { return r.Key }
func (r Paragraph) key() string     { return r.Key }
func (r Heading) key() string       { return r.Key }
func (r PersonMessage) key() string { return r.Key }
func (r ClaudeMessage) key() string { return r.Key }
func (r Activity) key() string      { return r.Key }
func (r Code) key() string          { return r.Key }
func (r File) key() string          { return r.Key }
func (r Folder) key() string        { return r.Key }
func (r DiffLine) key() string      { return r.Key }
func (r Pictures) key() string      { return r.Key }
func (r Actions) key() string       { return r.Key }
