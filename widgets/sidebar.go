package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Sidebar lists the jobs. Its cost does not depend on their number.
type Sidebar struct {
	kit.Base
	// Search is the search box. Its OnChanged is the caller's to set.
	Search     *kit.Field
	OnNewJob   func()
	OnSettings func()
	// OnSelected is called for a job that is clicked or reached with the arrow keys.
	OnSelected func(id string)
	// OnMenu asks for a job's menu at a position on the canvas.
	OnMenu func(id string, at fyne.Position)

	groups           []show.JobGroup
	ground           *kit.Surface
	newJob, settings *kit.Button
	list             *rowList
	account          *kit.Text
}

// NewSidebar returns an empty Sidebar.
func NewSidebar() *Sidebar {
	s := &Sidebar{
		Search:  kit.NewField(words.T("Search")),
		ground:  kit.NewSurface(kit.Paint{Fill: look.Sidebar}),
		account: kit.NewText("", kit.Style{Size: look.SizeDetail, Color: look.Quiet, Wrap: true, MaxLines: 2}),
	}
	s.newJob = kit.NewButton(words.T("New job"), kit.Primary, func() { call(s.OnNewJob) })
	s.settings = kit.NewButton(words.T("Settings"), kit.QuietLink, func() { call(s.OnSettings) })
	s.list = newRowList(s)
	s.Search.OnSubmit = s.enterList
	s.Init(s, s.ground, s.newJob, s.Search, s.list, s.account, s.settings)
	return s
}

// Set shows a value.
func (s *Sidebar) Set(value show.Sidebar) {
	s.groups = s.groups[:0]
	for _, group := range value.Groups {
		if len(group.Jobs) > 0 {
			s.groups = append(s.groups, group)
		}
	}
	moved := value.Selected != s.list.selected.Name
	s.Batch(func() {
		s.account.SetText(value.Account)
		s.list.update(show.ID{Name: value.Selected}, value.Empty)
	})
	if moved {
		s.list.reveal(s.list.indexOf(s.list.selected))
	}
}

// CatchKey lets the Down key go from the search box to its results, and Escape clear it.
func (s *Sidebar) CatchKey(key fyne.KeyName) bool {
	switch {
	case key == fyne.KeyDown && s.Search.HoldsFocus():
		s.enterList()
	case key == fyne.KeyEscape && s.Search.Text() != "":
		s.Search.SetText("")
		callWith(s.Search.OnChanged, "")
	default:
		return false
	}
	return true
}

func (s *Sidebar) enterList() {
	s.TakeFocus(s.list)
	s.list.moveTo(0, 1)
}

// Arrange implements kit.Arranger.
func (s *Sidebar) Arrange(size fyne.Size) {
	width, control := size.Width-2*gap, kit.ButtonHeight()
	kit.Place(s.ground, 0, 0, size.Width, size.Height)
	kit.Place(s.newJob, gap, 14, width, control)
	kit.Place(s.Search, gap, 14+control+9, width, control)

	link := s.settings.MinSize()
	linkX, bottom := size.Width-jobTextInset-gap+kit.LinkPad-link.Width, size.Height-13
	kit.Place(s.settings, linkX, bottom-link.Height+2, link.Width, link.Height)
	accountWidth, under := linkX-gap-jobTextInset-2, float32(0)
	if s.account.Width() > 1.6*accountWidth { // Two lines beside the link would not hold it.
		accountWidth, under = width-jobTextInset, link.Height
	}
	account := max(s.account.HeightFor(accountWidth), detailLine())
	footer := account + under
	kit.Place(s.account, gap+jobTextInset, bottom-footer, accountWidth, account)

	top := 14 + 2*control + 12
	kit.Place(s.list, gap, top, width, bottom-footer-gap-top)
}

// locate returns the group that row i is in and its place there, which is -1 for the title.
func (s *Sidebar) locate(i int) (group, job int) {
	for group < len(s.groups) && i > len(s.groups[group].Jobs) {
		i -= len(s.groups[group].Jobs) + 1
		group++
	}
	return group, i - 1
}

func (s *Sidebar) rowCount() int {
	count := len(s.groups)
	for _, group := range s.groups {
		count += len(group.Jobs)
	}
	return count
}

func (s *Sidebar) rowTop(i int) float32 {
	titles, job := s.locate(i)
	if job >= 0 {
		titles++
	}
	return float32(titles)*look.Scaled(36) + float32(i-titles)*look.Scaled(54)
}

func (s *Sidebar) rowValue(i int) (show.JobRow, rowRole) {
	group, job := s.locate(i)
	if job < 0 {
		return show.JobRow{Title: s.groups[group].Title}, roleHeading
	}
	return s.groups[group].Jobs[job], roleItem
}

func (s *Sidebar) rowKey(i int) (show.ID, rowRole) {
	row, role := s.rowValue(i)
	return show.ID{Name: row.ID}, role
}

func (s *Sidebar) bindRow(i int, row listRow) { row.(*jobRow).set(s.rowValue(i)) }
func (s *Sidebar) newRow(l *rowList) listRow  { return newJobRow(l) }
func (s *Sidebar) rowSelected(key show.ID)    { callWith(s.OnSelected, key.Name) }
func (s *Sidebar) rowOpened(show.ID)          {}

func (s *Sidebar) rowMenu(key show.ID, at fyne.Position) {
	if s.OnMenu != nil {
		s.OnMenu(key.Name, at)
	}
}
