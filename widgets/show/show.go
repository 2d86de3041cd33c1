// Package show holds the values that widgets are given: text, tones and callbacks. It knows no toolkit,
// so that what the window says can be worked out and tested without one.
package show

// Tone is what a piece of text or a surface means, which decides its colours.
type Tone int

// The tones. ToneAttention means "needs you", ToneRemoved also a failure, ToneAdded also a pass.
const (
	ToneNeutral Tone = iota
	ToneAccent
	ToneAttention
	ToneRemoved
	ToneAdded
)

// Paragraph is wrapped plain text.
type Paragraph struct {
	Text  string
	Quiet bool // Small print.
}

// Status is a line of small print whose tone says how much it matters.
type Status struct {
	Text string
	Tone Tone
}

// Offer is a line with its buttons. One with no text is not shown.
type Offer struct {
	Text    string
	Actions []Action
}

// Action is a button.
type Action struct {
	Label    string
	Primary  bool
	Disabled bool
	Do       func()
}

// Choice is a drop-down. One with no options is not shown.
type Choice struct {
	Options  []string
	Selected int
	// Label, if not empty, is shown in place of the selected option.
	Label    string
	OnChosen func(index int)
}

// ID names a row from one value to the next. Its Kind says what its Index or its Name stands for.
type ID struct {
	Kind  Kind
	Index int
	Name  string
}

// Kind is a kind of row. Whoever makes the rows defines their kinds.
type Kind string

// At returns the id of a row of this kind.
func (k Kind) At(index int) ID { return ID{Kind: k, Index: index} }

// Menu is one menu of the menu bar.
type Menu struct {
	Title string
	Items []MenuItem
}

// MenuItem is an action with a shortcut. One without a label is a dividing line.
type MenuItem struct {
	Label string
	// Key is pressed with Ctrl or Cmd.
	Key  string
	Quit bool
	Do   func()
}
