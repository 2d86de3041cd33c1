package kit

import "fyne.io/fyne/v2"

// Choice is a drop-down that shows the chosen one of a few options.
type Choice struct {
	Button
	// OnChosen is called with the index of an option that the person picks, even the present one.
	// The Choice shows it only once it is Set, so an option may ask for more first.
	OnChosen func(index int)

	options  []string
	selected int
}

// NewChoice returns an empty Choice that looks like a Button of that kind.
func NewChoice(kind Kind) *Choice {
	c := &Choice{}
	c.init(c, "", kind)
	c.SetIcon(ShapeDown, false)
	c.OnTapped = c.open
	return c
}

// Set replaces the options and the chosen one. A label that is not empty is shown in its place.
func (c *Choice) Set(options []string, selected int, label string) {
	c.options, c.selected = options, selected
	if label == "" && selected >= 0 && selected < len(options) {
		label = options[selected]
	}
	c.SetLabel(label)
}

// TypedKey also opens the options on the Down key.
func (c *Choice) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyDown {
		c.Control.Tapped(nil)
		return
	}
	c.Button.TypedKey(event)
}

func (c *Choice) open() {
	// The callback is the one that goes with these options, whatever is Set while they are open.
	chosen := c.OnChosen
	items := make([]*fyne.MenuItem, len(c.options))
	for i, option := range c.options {
		items[i] = &fyne.MenuItem{Label: option, Checked: i == c.selected, Action: func() {
			if chosen != nil {
				chosen(i)
			}
		}}
	}
	c.DropMenu(items)
}
