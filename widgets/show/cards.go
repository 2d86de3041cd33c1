package show

// NoticeAction is a button on a Notice. Do receives what is typed in the Notice's field.
type NoticeAction struct {
	Label    string
	Primary  bool
	Disabled bool
	Do       func(fieldText string)
}

// NoticeField is a one-line box to type in, above a Notice's buttons.
type NoticeField struct {
	Placeholder string
	// OnSubmit, if set, is called for Enter. Enter never presses a button of its own accord.
	OnSubmit func(text string)
}

// Notice is what the widget of that name shows, from top to bottom. Whatever is empty is left out.
type Notice struct {
	// Key names the card. While it stays the same, so do the typed text, the fold and the scroll.
	Key         string
	Tone        Tone
	Title       string
	Text        []Paragraph
	Markdown    string
	Code        string // Shown in full, in a fixed-width font.
	After       []Paragraph
	Details     string // Like Code, but folded away.
	Field       *NoticeField
	Left, Right []NoticeAction
}

// Option is one answer on offer.
type Option struct{ Label, Description string }

// Question is one thing that is asked.
type Question struct {
	Text, Help string
	// Placeholder is that of the box for the person's own words. Without one, there is no box.
	Placeholder string
	// Takes, if set, reports whether such words will do.
	Takes    func(text string) bool
	Optional bool
	Default  Answer
	Multiple bool // More than one option may be chosen.
	Options  []Option
}

// Answer is the person's reply to a Question: the options they chose, their own words, or both.
type Answer struct {
	Chosen []int // Indexes into Options, in order.
	Text   string
}

// Questions is what the widget of that name shows.
type Questions struct {
	// Key names the card. While it stays the same, so do the questions and the answers so far.
	Key         string
	Title, Text string
	Questions   []Question
	// Send and Skip label the buttons.
	Send, Skip string
	OnSend     func(answers []Answer)
	OnSkip     func()
}
