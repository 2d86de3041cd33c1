package app

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"tickmark/app/phrase"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/feed"
	"tickmark/widgets/look"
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

func indexKey(kind string, index int) string { return kind + " " + strconv.Itoa(index) }

func indexIn(key string) int {
	index, _ := strconv.Atoi(key[strings.LastIndexByte(key, ' ')+1:])
	return index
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

func (s *sidePane) addTask(r *rows, job *tracker.Job, key tracker.Key, now time.Time) {
	receipt, task := job.Receipt(key), job.Task(key)
	r.add(feed.Title{Key: "title", Text: phrase.Owner(job, key)})
	if task != nil {
		var owner string
		if task.Owner != "" {
			owner = words.T("Given to %s", task.Owner)
		}
		if strings.TrimSuffix(task.Description, ".") != task.Subject {
			r.addNotes("about", task.Description)
		}
		state := phrase.Line(phrase.Status(job, task), phrase.Took(task.Clock.Read(now)), phrase.Cost(job.Account, receipt.USD), owner)
		row := feed.Paragraph{Key: "state", Text: state, Quiet: true}
		if job.Standing(task) == tracker.TaskIdle {
			row.Tone = look.ToneAttention
		}
		r.add(row)
		if task.Shared {
			r.addNotes("shared", words.T("Some work was done while other tasks were in progress too, and is listed apart."))
		}
	} else if job.NoTaskTools {
		r.addNotes("about", noTasks(job))
	}
	facts := phrase.Evidence(receipt)
	if task != nil && task.Undone {
		facts = []phrase.Fact{{Text: words.T("You took this task back. This is what it had done.")}}
	}
	for i, fact := range facts {
		r.add(feed.Paragraph{Key: indexKey("fact", i), Text: fact.Text, Tone: fact.Tone})
	}
	s.files.add(r, &receipt.Changes, key, words.T("Files"))
	if len(receipt.Activity) > 0 {
		if task != nil || len(job.Rows) > 0 || receipt.Any() {
			r.add(feed.Heading{Key: "activity", Text: words.T("What Claude did")})
		}
		at := slices.Index(receipt.Activity, s.details.index())
		r.addAround(len(receipt.Activity), at, func(i int) feed.Row { return s.entryRow(job, receipt.Activity[i]) }, func() { s.details.add(r) })
	} else if task == nil {
		r.addNotes("nothing", words.T("Nothing yet. Claude's replies are under Conversation."))
	}
	for _, work := range job.Work {
		if work.Owner == key {
			r.add(feed.Activity{Key: "work " + work.ID, Text: phrase.Work(work), Tone: look.ToneAccent})
		}
	}
}

func (s *sidePane) addAllChanges(r *rows, job *tracker.Job) {
	count := len(job.All.Net().Files)
	if count == 0 {
		r.addNotes("none", words.T("No file in the folder is changed by this job."))
	}
	s.files.add(r, &job.All, 0, words.N("%d file changed", "%d files changed", count))
	if s.page.shown.job == nil && job.All.Any() && job.Steps == 0 {
		r.addNotes("recorded", words.T("A saved conversation only shows the files that Claude edited by name."))
	}
	foreign := job.Foreign.Net().Files
	if len(foreign) > 0 {
		r.add(feed.Heading{Key: "foreign", Text: words.T("Changed outside this job")})
		r.addNotes("foreign", words.T("Going back never undoes these."))
	}
	r.addRun(len(foreign), func(i int) feed.Row {
		return feed.Activity{Key: indexKey("foreign", i), Text: foreign[i].Path, Time: phrase.Kind(foreign[i].Kind).Text}
	})
}

func addLog(r *rows, job *tracker.Job) {
	r.addNotes("payer", phrase.Line(phrase.Payer(job.Account), phrase.Cost(job.Account, job.USD)))
	if len(job.Log) == 0 {
		r.addNotes("none", words.T("Each change to the checklist is listed here, with its time."))
	}
	r.addRun(len(job.Log), func(i int) feed.Row {
		row := feed.Activity{Key: indexKey("change", i), Text: phrase.Change(job, job.Log[i])}
		if at := job.Log[i].At; !at.IsZero() {
			row.Time = at.Local().Format(time.TimeOnly)
		}
		return row
	})
}
