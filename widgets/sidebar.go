package widgets

import (
	"slices"

	"fyne.io/fyne/v2"

	"tickmark/widgets/feed"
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
	// OnSelected is called for a row that is clicked, and for a job's that is reached with the arrow keys.
	OnSelected func(show.ID)
	// OnMenu gives a row's menu.
	OnMenu func(show.ID) []show.Action

	selected         string
	ground           *kit.Surface
	newJob, settings *kit.Button
	list             *feed.Feed
	account, empty   *kit.Text
}

// NewSidebar returns an empty Sidebar.
func NewSidebar() *Sidebar {
	s := &Sidebar{
		Search:  kit.NewField(words.T("Search")),
		list:    feed.New(),
		empty:   kit.NewText("", styleEmpty),
		ground:  kit.NewSurface(kit.Paint{Fill: look.Sidebar}),
		account: kit.NewText("", kit.Style{Size: look.SizeDetail, Color: look.Quiet, Wrap: true, MaxLines: 2}),
	}
	s.newJob = kit.NewButton(words.T("New job"), kit.Primary, func() { call(s.OnNewJob) })
	s.settings = kit.NewButton(words.T("Settings"), kit.QuietLink, func() { call(s.OnSettings) })
	s.list.Left, s.list.Right = gap, gap
	s.list.OnTap = func(row show.Row) { callWith(s.OnSelected, row.ID()) }
	s.list.OnReach = func(row show.Row) {
		if row.ID().Kind != show.KindSaved {
			s.list.OnTap(row)
		}
	}
	s.list.OnMenu = func(row show.Row) []show.Action { return s.OnMenu(row.ID()) }
	s.Search.OnSubmit = s.list.FocusFirst
	s.Init(s, s.ground, s.newJob, s.Search, s.list, s.empty, s.account, s.settings)
	return s
}

// Set shows a value.
func (s *Sidebar) Set(value show.Sidebar) {
	rows, moved, reveal := &show.Rows{}, value.Selected != s.selected, -1
	for n, group := range value.Groups {
		if len(group.Jobs) == 0 {
			continue
		}
		rows.Add(show.JobRow{Key: show.Kind("group").At(n), Title: group.Title})
		if moved {
			if at := slices.IndexFunc(group.Jobs, func(job show.JobRow) bool { return job.Key.Name == value.Selected }); at >= 0 {
				reveal = rows.Len() + at
			}
		}
		rows.AddRun(len(group.Jobs), func(i int) show.Row {
			job := group.Jobs[i]
			if job.Selected = job.Key.Name == value.Selected; value.Excerpt != nil {
				job.Excerpt = value.Excerpt(job.Key.Name)
			}
			return job
		})
	}
	s.selected = value.Selected
	s.Batch(func() {
		s.account.SetText(value.Account)
		s.empty.SetText(value.Empty)
		kit.ShowIf(s.empty, rows.Len() == 0)
		s.list.Set(rows.Len(), rows.At)
	})
	// The row above may be the title of its group.
	s.list.ScrollTo(reveal - 1)
	s.list.ScrollTo(reveal)
}

// CatchKey lets the Down key go from the search box to its results, and Escape clear it.
func (s *Sidebar) CatchKey(key fyne.KeyName) bool {
	switch {
	case key == fyne.KeyDown && s.Search.HoldsFocus():
		s.list.FocusFirst()
	case key == fyne.KeyEscape && s.Search.Text() != "":
		s.Search.SetText("")
		callWith(s.Search.OnChanged, "")
	default:
		return false
	}
	return true
}

// Arrange implements kit.Arranger.
func (s *Sidebar) Arrange(size fyne.Size) {
	const textInset = 8
	width, control := size.Width-2*gap, kit.ButtonHeight()
	kit.Place(s.ground, 0, 0, size.Width, size.Height)
	kit.Place(s.newJob, gap, 14, width, control)
	kit.Place(s.Search, gap, 14+control+9, width, control)

	link := s.settings.MinSize()
	linkX, bottom := size.Width-textInset-gap+kit.LinkPad-link.Width, size.Height-13
	kit.Place(s.settings, linkX, bottom-link.Height+2, link.Width, link.Height)
	accountWidth, under := linkX-gap-textInset-2, float32(0)
	if s.account.Width() > 1.6*accountWidth { // Two lines beside the link would not hold it.
		accountWidth, under = width-textInset, link.Height
	}
	account := max(s.account.HeightFor(accountWidth), detailLine())
	footer := account + under
	kit.Place(s.account, gap+textInset, bottom-footer, accountWidth, account)

	top := 14 + 2*control + 12
	kit.Place(s.list, 0, top, size.Width, bottom-footer-gap-top)
	kit.Place(s.empty, gap+textInset, top+2*textInset, width-2*textInset, s.empty.HeightFor(width-2*textInset))
}
