package drawing

import "tickmark/widgets/textlayout"

// Role is what a drawn thing is to someone who cannot see it.
type Role uint8

// The roles. RoleItem is a row of a list that can be selected or opened, and RoleCell one of a table.
const (
	RoleLabel Role = iota
	RoleText
	RoleHeading
	RoleCode
	RoleCell
	RoleImage
	RoleLink
	RoleButton
	RoleCheckBox
	RoleItem
)

// Part is a drawn thing, as a screen reader is to be told of it.
type Part struct {
	Rect
	Role Role
	Name string
	On   bool
	// From and To are its offsets in what the row says. They are equal for what is not part of that.
	From, To int
}

// Parts returns all that means anything, in reading order.
func (d *Drawing) Parts() (parts []Part) {
	starts := map[*textlayout.Block]int{}
	for _, m := range d.marks {
		if m.passage {
			starts[m.block] = m.from
		}
	}
	for _, m := range d.marks {
		part := Part{Rect: m.Rect, Role: m.role, Name: m.name}
		switch {
		case m.kind == spotMark:
			spot := d.spots[m.spot-1]
			part.Role, part.Name, part.On = spot.Role, spot.Name, spot.On
			part.From, part.To = starts[spot.link.block]+spot.link.from, starts[spot.link.block]+spot.link.to
		case m.passage:
			part.Name, part.From, part.To = m.block.Text, m.from, m.from+len(m.block.Text)
		case m.kind == textMark:
			part.Name = m.block.Text
		}
		if part.Name != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
