package app

import (
	"time"

	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/feed"
	"tickmark/widgets/scroll"
	"tickmark/widgets/words"
)

const (
	taskTab = iota
	changesTab
	conversationTab
	logTab
)

// sidePane is the right pane of a job. One feed serves all of its tabs.
type sidePane struct {
	page  *jobPage
	view  *widgets.SidePane
	feed  *feed.Feed
	files fileList
	// showing is what the feed holds, if anything.
	showing *sideContent
	// details is the call that is opened.
	details callDetails
}

type sideContent struct {
	tab  int
	task tracker.Key
}

// sideState is where the person was in a job's right pane.
type sideState struct {
	tab    int
	places map[sideContent]scroll.Place
}

func (s *sidePane) build(p *jobPage) {
	a := p.app
	*s = sidePane{page: p, view: widgets.NewSidePane(), feed: feed.New(), files: fileList{page: p}}
	s.view.OnSelected = func(tab int) {
		p.shown.side.tab = tab
		a.draw()
	}
	s.feed.OnCopy, s.feed.OnLink = a.copyText, a.openLink
	s.feed.OnTap = func(row feed.Row) {
		if activity, ok := row.(feed.Activity); ok {
			s.toggleDetails(indexIn(activity.Key))
		} else if file, ok := row.(feed.File); ok {
			s.files.toggle(file.Key)
		}
		p.shown.pinned = true
		a.draw()
	}
	s.feed.OnCheck = func(row feed.Row, on bool) {
		s.files.check(row, on)
		a.draw()
	}
	s.feed.OnAction = func(row feed.Row, id string) {
		s.files.act(row, id)
		a.draw()
	}
}

// leave notes the place in what is shown, and lets go of it.
func (s *sidePane) leave() {
	if s.showing == nil {
		return
	}
	state := &s.page.shown.side
	if state.places == nil {
		state.places = map[sideContent]scroll.Place{}
	}
	state.places[*s.showing] = s.feed.Place()
	s.showing, s.details, s.files = nil, callDetails{}, fileList{page: s.page}
	s.feed.Set(0, nil)
}

func (s *sidePane) draw(now time.Time) {
	shown := s.page.shown
	job, content := shown.view.Job, sideContent{tab: shown.side.tab}
	if content.tab == taskTab {
		content.task = shown.selected
	}
	turned := s.showing == nil || *s.showing != content
	if turned {
		s.leave()
	}
	var r rows
	var actions []widgets.Action
	switch content.tab {
	case taskTab:
		s.addTask(&r, job, content.task, now)
		actions = s.page.taskActions(content.task)
	case changesTab:
		s.addAllChanges(&r, job)
	case conversationTab:
		s.addConversation(&r, job)
	default:
		addLog(&r, job)
	}
	s.showing, s.feed.Follow = &content, content.tab >= conversationTab
	s.view.Set(widgets.SidePaneValue{
		Tabs:     []string{words.T("This task"), words.T("All changes"), words.T("Conversation"), words.T("Log")},
		Selected: content.tab, Content: s.feed, Actions: append(s.files.footer(), actions...),
	})
	s.feed.Set(r.count, r.row)
	if place, been := shown.side.places[content]; turned && !been && s.feed.Follow {
		s.feed.ScrollToEnd()
	} else if turned {
		s.feed.SetPlace(place)
	}
}
