package app

import (
	"time"

	"fyne.io/fyne/v2/data/binding"

	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/markdown"
	"tickmark/widgets/words"
)

// jobPage shows one job: its tasks, the card that wants attention, and the right pane.
type jobPage struct {
	app       *App
	pane      *widgets.JobPane
	notice    *widgets.Notice
	questions *widgets.Questions
	body      *markdown.View
	tasks     taskList
	side      sidePane

	shown *shown
	// opening is the id of the job that is shown, or is about to be.
	opening string
	visits  map[string]*visit
	// bound is the one binding between the shown job and its widgets. It holds an immutable view.
	bound binding.Item[*supervisor.View]
	// tick redraws the times of a running job.
	tick *time.Timer
}

func (p *jobPage) build(a *App) {
	p.app, p.pane, p.notice, p.questions, p.body = a, widgets.NewJobPane(), widgets.NewNotice(), widgets.NewQuestions(), markdown.NewView()
	if p.visits == nil {
		p.visits, p.tick = map[string]*visit{}, time.AfterFunc(time.Second, a.changed)
		p.tick.Stop()
	}
	p.body.OnLink, p.body.OnCopy = a.openLink, a.copyText
	p.tasks.build(p)
	p.side.build(p)
	p.bound = binding.NewItem(func(a, b *supervisor.View) bool { return a == b })
	p.bound.AddListener(binding.NewDataListener(func() {
		if view, _ := p.bound.Get(); p.shown != nil && view != nil && view != p.shown.view {
			p.shown.view = view
			a.draw()
		}
	}))
	composer := p.pane.Composer
	composer.Message.OnChanged = func(text string) { p.shown.draft.write(text) }
	composer.Message.OnLongPaste = func(text string) { p.shown.draft.paste(text) }
	composer.OnAttach = func() { a.pickAttachments(p.shown.draft.attach) }
	composer.OnRemoveAttachment = func(index int) { p.shown.draft.detach(index) }
	composer.OnSend = p.sendDraft
	if p.shown != nil {
		composer.Message.SetText(p.shown.draft.message.Text)
	}
}

// show turns to a job or, given nil, to the new-job page.
func (p *jobPage) show(next *shown) {
	if was := p.shown; was != nil {
		was.offset = p.pane.Tasks.Offset()
		p.side.leave()
		was.close()
		// A sheet that is open now acts on the job that is being left.
		p.app.sheet.view.Close()
		p.app.tidier.letGo()
	}
	if p.shown = next; next == nil {
		p.clear()
		p.app.turnPage()
		return
	}
	next.view = next.latest()
	p.refresh()
	p.pane.Composer.Message.SetText(next.draft.message.Text)
	p.app.turnPage()
	p.pane.Tasks.SetOffset(next.offset)
}

// clear empties the widgets, whose callbacks would keep a long job in memory. The cards stay, as
// they may hold a half-given answer.
func (p *jobPage) clear() {
	_ = p.bound.Set(nil)
	p.tasks.arrange(nil)
	p.pane.Set(widgets.JobValue{})
	p.pane.Tasks.Set(widgets.TaskListValue{})
	p.pane.Composer.Set(widgets.ComposerValue{})
	p.side.view.Set(widgets.SidePaneValue{})
}

// refresh hands the binding the newest view of the shown job. It reports whether that differs from
// the one that is drawn, in which case the binding's listener redraws the window.
func (p *jobPage) refresh() bool {
	if p.shown == nil {
		return false
	}
	view := p.shown.latest()
	differs := view != p.shown.view
	_ = p.bound.Set(view) // A binding of this kind cannot fail.
	return differs
}

func (p *jobPage) draw() {
	s, now := p.shown, time.Now()
	job := s.view.Job
	if job.Running() {
		p.tick.Reset(time.Second)
	}
	p.pane.Set(widgets.JobValue{
		Title: s.view.Title, Folder: folderLine(job.Folder), Pill: s.pill, Actions: p.headerActions(),
		Progress: progress(job), Summary: phrase.Progress(job), Aside: timeLine(job, now), Statuses: statuses(s.view, now),
	})
	composer := widgets.ComposerValue{Hidden: s.job == nil, Attachments: s.draft.names(), Placeholder: words.T("Ask for a change…")}
	if job.Running() {
		composer.Placeholder = words.T("Tell Claude something while it works…")
	}
	if s.job != nil {
		composer.Mode = p.app.optionChoices(job.Options, s.job.SetOptions).mode
	}
	p.pane.Composer.Set(composer)
	p.drawCard(now)
	p.tasks.draw(now)
	p.side.draw(now)
}

func progress(job *tracker.Job) widgets.Progress {
	bar := widgets.Progress{Done: job.Counts.Done}
	for _, key := range job.Active {
		switch job.Standing(job.Task(key)) {
		case tracker.TaskBusy:
			bar.InProgress++
		case tracker.TaskLeft:
			bar.Attention++
		}
	}
	bar.Open = job.Counts.Open() - bar.InProgress - bar.Attention
	return bar
}

func (p *jobPage) headerActions() []widgets.Action {
	a, s := p.app, p.shown
	job := s.view.Job
	export := widgets.Action{Label: words.T("Export…"), Do: a.exportJob}
	switch {
	case s.job == nil && job.Running():
		return []widgets.Action{{Label: words.T("Close"), Do: a.showNewJob}}
	case s.job == nil:
		return []widgets.Action{export, {Label: words.T("Close"), Do: a.showNewJob}}
	case !job.Running():
		return []widgets.Action{{Label: words.T("Open folder"), Do: p.openFolder}, export}
	}
	pause := widgets.Action{Label: words.T("Pause after this task"), Disabled: job.Stopping, Do: func() { s.job.Pause(!job.PauseAsked) }}
	if job.PauseAsked {
		pause.Label = words.T("Don't pause")
	}
	stop := widgets.Action{Label: words.T("Stop"), Disabled: job.Stopping, Do: s.job.Stop}
	if job.Hold == tracker.HeldByPause || job.Counts.Open() == 0 && !job.PauseAsked {
		return []widgets.Action{stop}
	}
	return []widgets.Action{pause, stop}
}

func (p *jobPage) openFolder() { p.app.open(p.app.config.System.OpenFolder, p.shown.view.Folder) }

// whileShown ties an action that comes later, as after a sign-in, to the job that is shown now.
func (p *jobPage) whileShown(action func()) func() {
	visit := p.shown.visit
	return func() {
		if p.shown != nil && p.shown.visit == visit {
			action()
		}
	}
}

// withJob returns work on a job that holds it open, even if the person turns to another meanwhile.
func (a *App) withJob(id string, work func(*supervisor.Job) error) func() error {
	return func() error {
		job, err := a.sup.Job(id)
		if err != nil {
			return err
		}
		defer job.Release()
		return work(job)
	}
}
