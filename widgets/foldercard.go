package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

const (
	folderTextInset = 14
	folderPad       = 9
	folderButtonGap = 6
)

type folderCard struct {
	kit.Base
	menu                 []show.Action
	box                  *kit.Surface
	name, parent, status *kit.Text
	more                 *kit.Button
	buttons              *kit.Flow
}

func newFolderCard(onChoose func()) *folderCard {
	c := &folderCard{
		box:    kit.NewSurface(kit.Outlined),
		name:   kit.NewText("", styleStrong),
		parent: kit.NewText("", kit.Style{Color: look.Quiet}),
		status: kit.NewText("", styleNote),
	}
	c.more = kit.NewButton("", kit.Plain, func() { c.more.DropMenu(kit.MenuItems(c.menu)) })
	c.more.SetIcon(kit.ShapeDown, false)
	c.buttons = kit.NewFlow(folderButtonGap, kit.NewButton(words.T("Choose folder…"), kit.Plain, onChoose), c.more)
	c.Init(c, c.box, c.name, c.parent, c.status, c.buttons)
	return c
}

func (c *folderCard) set(value show.FolderCard) {
	var parent string
	if value.Name == "" {
		value.Name = words.T("No folder chosen yet")
		if value.Status.Text == "" {
			value.Status.Text = words.T("Choose one, or drop it on this window.")
		}
	} else if value.Parent != "" {
		parent = words.T("in %s", value.Parent)
	}
	c.menu = value.Menu
	c.name.SetText(value.Name)
	c.parent.SetText(parent)
	c.status.Set(value.Status.Text, inTone(styleNote, value.Status.Tone))
	kit.ShowIf(c.more, len(value.Menu) > 0)
}

// texts returns the size of the words, and whether they leave no room for the buttons beside them.
func (c *folderCard) texts(width float32) (size fyne.Size, stacked bool) {
	size.Width = width - folderTextInset - 2*gap - c.buttons.Width()
	if stacked = size.Width < look.Scaled(170); stacked {
		size.Width = width - 2*folderTextInset
	}
	size.Height = bodyLine() + c.status.HeightFor(size.Width)
	return size, stacked
}

func (c *folderCard) HeightFor(width float32) float32 {
	texts, stacked := c.texts(width)
	if stacked {
		return texts.Height + kit.ButtonHeight() + 3*folderPad
	}
	return max(texts.Height, bodyLine()+detailLine()) + 2*folderPad
}

func (c *folderCard) Arrange(size fyne.Size) {
	texts, stacked := c.texts(size.Width)
	buttons := fyne.NewSize(c.buttons.Width(), kit.ButtonHeight())
	top, at := (size.Height-texts.Height)/2, fyne.NewPos(size.Width-gap-buttons.Width, (size.Height-buttons.Height)/2)
	if stacked {
		top, at = folderPad, fyne.NewPos(folderTextInset, texts.Height+2*folderPad)
	}
	name := min(c.name.Width(), texts.Width)
	rest := texts.Width - name - 4
	kit.ShowIf(c.parent, rest >= min(c.parent.Width(), look.Scaled(50)))
	kit.Place(c.box, 0, 0, size.Width, size.Height)
	kit.Place(c.name, folderTextInset, top, name, bodyLine())
	kit.Place(c.parent, folderTextInset+name+4, top, rest, bodyLine())
	kit.Place(c.status, folderTextInset, top+bodyLine(), texts.Width, texts.Height-bodyLine())
	kit.Place(c.buttons, at.X, at.Y, buttons.Width, buttons.Height)
}
