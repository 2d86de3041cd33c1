package jobpage

import (
	"tickmark/app/desktop"
	"tickmark/app/job"
	"tickmark/app/page/connectors"
	"tickmark/app/page/details"
	"tickmark/app/page/goback"
	"tickmark/app/prefs"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/tracker/paths"
	"tickmark/widgets/scroll"
	"tickmark/widgets/show"
)

// visit is where the person was in a job, which is kept while they look at others. It holds nothing of
// the job itself, and neither do the callbacks that it makes, so that a long job can leave memory.
type visit struct {
	page *Page
	// id is empty, and draft nil, unless the job is the person's.
	id     string
	draft  *prefs.Draft
	state  *ui.State[visitState]
	places *details.Places

	// selected is the task that the right pane was last about, and place how far the thread was scrolled.
	selected tracker.Key
	place    scroll.Place
	// underway holds the texts of the messages that are on their way, so that each goes once.
	underway map[string]bool
	// tryUndo is set for the sample.
	tryUndo func()
}

type visitState struct {
	// pinned is the task that the person has picked. Until they do, the selection follows Claude.
	pinned tracker.Key
	// problem is why the last message was not sent, and retry sends it again.
	problem error
	retry   func()
	// declining is the ask for which the person is typing a reason.
	declining string
}

func (p *Page) newVisit(id string, draft *prefs.Draft) *visit {
	return &visit{page: p, id: id, draft: draft, state: ui.NewState(p.Loop, visitState{}), places: details.NewPlaces(p.Loop), underway: map[string]bool{}}
}

func (v *visit) shown() bool {
	s := v.page.source()
	return s != nil && s.visit == v
}

// whileShown ties an action that comes later, as after a sign-in, to this job being on the page.
func (v *visit) whileShown(action func()) func() {
	return func() {
		if v.shown() {
			action()
		}
	}
}

// tell does something to the job if it is on the page. The sample takes no orders, and gives its own answers.
func (v *visit) tell(do func(*job.Job)) {
	if v.shown() && v.id != "" {
		do(v.page.source().job)
	}
}

func (v *visit) inFolder(path string) string {
	return v.page.Shown().Folders().Abs(path)
}

func (v *visit) actions() present.JobActions {
	p, resume := v.page, v.whileShown(v.resume)
	back := goback.Sheets{Window: p.Window, Jobs: p.Jobs, Documents: p.Documents, ID: v.id, Shown: v.shown, Locate: v.locate, Confirmed: func() { p.Details.StopChoosing() }}
	return present.JobActions{
		Own: v.id != "", NewJob: p.NewJob, Resume: resume, Send: v.send, GoBack: back.Preview, Mend: back.Mend,
		Views: v.shown() && p.source().documents != nil, Glance: func(file tracker.FileChange) present.Glance { return p.source().glance(file) },
		CanOpen: desktop.CanOpen, Setup: p.Install.Actions(resume), TryUndo: v.tryUndo,
		Stop:           func() { v.tell((*job.Job).Stop) },
		CancelDownload: func() { v.tell((*job.Job).CancelDownload) },
		OpenURL:        p.Desktop.OpenURL,
		Pause:          func(on bool) { v.tell(func(j *job.Job) { j.Pause(on) }) },
		Answer: func(answer tracker.Answered) {
			v.tell(func(j *job.Job) { j.Answer(answer) })
			v.state.Update(func(s *visitState) { s.declining = "" })
		},
		Decline: func(ask string) {
			v.state.Update(func(s *visitState) { s.declining = ask })
			p.card.notice.Focus()
		},
		DoAgain: func() { p.DoAgain(v.id) },
		Dismiss: func() { p.Sheets.Attempt(p.Jobs.With(v.id, (*job.Job).Dismiss), nil) },
		CarryOn: func(on bool) {
			p.Sheets.Attempt(p.Jobs.With(v.id, func(j *job.Job) error { return j.CarryOn(on) }), nil)
		},
		Export:      func() { p.Export(p.Shown()) },
		Open:        func(path string) { p.Desktop.OpenFile(v.inFolder(path)) },
		OpenFolder:  func() { p.Desktop.OpenFolder(p.Shown().Folder) },
		Options:     func() { p.Sheets.Open(func() show.Sheet { return v.options().Sheet(true) }) },
		Locate:      func() { v.locate(resume) },
		MoreFolders: v.moreFolders,
		Connectors:  func() { connectors.OpenFor(p.Window, p.Install.Claude, p.Shown().Folder, v.options, v.shown) },
	}
}

func (v *visit) options() present.Options {
	return present.Options{Options: v.page.Shown().Options, Models: v.page.Install.Claude.Readiness().Models, Set: func(options tracker.Options) {
		v.tell(func(j *job.Job) { j.SetOptions(options) })
	}}
}

func (v *visit) moreFolders() {
	p := v.page
	problem := ui.NewState[error](p.Loop, nil)
	p.Sheets.Open(func() show.Sheet {
		return present.MoreFolders{
			More: p.Shown().More, Started: true, Problem: problem.Get(), Pick: func(then func(string)) { p.Desktop.PickFolder(present.PickMore, then) },
			Set: func(more []paths.Extra) {
				p.Run(p.Jobs.With(v.id, func(j *job.Job) error { return j.SetMore(more) }), problem.Set)
			},
		}.Sheet()
	})
}

func (v *visit) locate(next func()) {
	p := v.page
	p.Desktop.PickFolder(present.PickMovedFolder, func(folder string) {
		p.Sheets.Attempt(p.Jobs.With(v.id, func(j *job.Job) error { return j.Relocate(folder) }), next)
	})
}
