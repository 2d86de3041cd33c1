package app

import (
	"path"
	"time"

	"tickmark/agent"
	"tickmark/app/desktop"
	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// drawCard shows the one thing that most wants the person's attention, if anything does.
func (p *jobPage) drawCard(now time.Time) {
	job := p.shown.view.Job
	if len(job.Asks) > 0 && job.Asks[0].Call.Tool == agent.ToolQuestion && p.shown.problem == nil {
		p.questions.Set(p.questionsCard(job.Asks[0]))
		p.pane.SetCard(p.questions)
	} else if notice, ok := p.card(now); ok {
		p.notice.Set(notice)
		p.pane.SetCard(p.notice)
	} else {
		p.pane.SetCard(nil)
	}
}

// focusCard takes the keyboard to the card, which never takes it by itself.
func (p *jobPage) focusCard() {
	if asks := p.shown.view.Asks; len(asks) > 0 && asks[0].Call.Tool == agent.ToolQuestion {
		p.questions.Focus()
	} else {
		p.notice.Focus()
	}
}

func (p *jobPage) card(now time.Time) (widgets.NoticeValue, bool) {
	a, s := p.app, p.shown
	job := s.view.Job
	if notice, ok := a.setup.card(a); ok && !job.Running() {
		return notice, true
	}
	switch {
	case s.problem != nil:
		return a.obstacleCard(s.problem, obstacle{
			retry: s.retry, dismiss: func() { s.problem = nil; a.draw() },
			locate: func() { p.locateFolder(s.retry) }, locateLabel: words.T("Locate the folder…"),
		}), true
	case len(job.Asks) > 0:
		return p.approvalCard(job, job.Asks[0]), true
	case job.Hold == tracker.HeldByPause:
		return widgets.NoticeValue{
			Key: "paused", Tone: look.ToneAttention, Title: words.T("Paused"),
			Text: paragraphs(words.T("Claude changes nothing more until you continue.")),
			Left: buttons(primary(words.T("Continue"), func() { s.job.Pause(false) })),
		}, true
	case s.view.Restoring:
		return widgets.NoticeValue{Key: "restoring", Tone: look.ToneAccent, Title: words.T("Putting files back…")}, true
	case job.Restoring != nil && !job.Running():
		return widgets.NoticeValue{
			Key: "interrupted", Tone: look.ToneAttention, Title: words.T("Going back was interrupted"),
			Text: paragraphs(words.T("Some files may have been put back and others not. None is lost or half-written.")),
			Left: buttons(primary(words.T("Finish going back"), func() { p.mend(true) }), button(words.T("Leave things as they were"), func() { p.mend(false) })),
		}, true
	case !job.Running():
		return p.endingCard(job, now), true
	case job.Replied && len(job.Work) > 0 && job.Closing != "":
		p.body.SetText(job.Closing)
		return widgets.NoticeValue{Key: "replied", Title: words.T("Work goes on in the background"), Body: p.body}, true
	}
	return widgets.NoticeValue{}, false
}

func (p *jobPage) endingCard(job *tracker.Job, now time.Time) widgets.NoticeValue {
	title, text := phrase.Ending(job, now)
	notice := widgets.NoticeValue{
		Key: "ending " + title, Title: title, Text: paragraphs(text), After: smallPrint(phrase.Dropped(job)), Details: job.Ending.Detail,
	}
	if job.Outcome == tracker.Failed || job.Outcome == tracker.Limit {
		notice.Tone = look.ToneAttention
	}
	if text == "" && job.Closing != "" {
		p.body.SetText(job.Closing)
		notice.Body = p.body
	}
	if p.shown.job == nil {
		notice.Left = buttons(primary(words.T("Start a job of your own"), p.app.showNewJob))
		return notice
	}
	notice.Left = p.nextSteps(job)
	if result := mainResult(job); result != "" && job.Outcome != tracker.Undone {
		notice.Left = append(notice.Left, button(words.T("Open %s", path.Base(result)), func() {
			p.app.open(p.app.config.System.OpenFile, p.inFolder(result))
		}))
	}
	goBack := func(label string, reach tracker.Reach) {
		notice.Right = append(notice.Right, button(label, func() { p.previewGoingBack(supervisor.Target{Reach: reach}) }))
	}
	if _, ok := job.Reversible(); ok {
		goBack(words.T("Undo going back…"), tracker.Reversal)
	}
	if len(job.All.Net().Files) > 0 && job.All.FirstStep > job.FreedSteps {
		goBack(words.T("Undo the job…"), tracker.WholeJob)
	}
	return notice
}

// nextSteps offers the way on from an ending.
func (p *jobPage) nextSteps(job *tracker.Job) []widgets.NoticeAction {
	a, ending, resume := p.app, job.Ending, p.whileShown(p.resume)
	switch {
	case job.Outcome == tracker.Done || job.Outcome == tracker.Undone:
		return nil
	case job.Outcome == tracker.Unfinished:
		return buttons(primary(words.T("Finish the rest"), func() {
			p.send(supervisor.Message{Text: words.T("Finish the rest of the tasks.")})
		}))
	case job.Outcome == tracker.Failed && a.sup.Readiness().TooOld:
		// A job from the command line can start before the check has ended.
		return a.tooOldCard(resume).Left
	case ending.Cause == tracker.ByMissingClaude:
		return a.installButtons(resume)
	case ending.Cause == tracker.ByMissingFolder:
		return buttons(primary(words.T("Locate the folder…"), func() { p.locateFolder(resume) }), button(words.T("Try again"), resume))
	case ending.Fault == agent.FaultSignedOut:
		return append(a.signInButtons(resume), button(words.T("Try again"), resume))
	case ending.Fault == agent.FaultForgotten || ending.Fault == agent.FaultTooLong:
		return buttons(primary(words.T("Start afresh"), resume))
	case job.Outcome == tracker.Limit || ending.Fault == agent.FaultModel:
		return buttons(primary(words.T("Continue"), resume), button(words.T("Options…"), a.showJobOptions))
	case job.Outcome == tracker.Failed:
		return buttons(primary(words.T("Try again"), resume))
	}
	return buttons(primary(words.T("Continue"), resume))
}

func (p *jobPage) locateFolder(next func()) {
	a, id := p.app, p.shown.job.ID
	a.pickFolder(words.T("Where is the folder now?"), func(folder string) {
		a.attempt(a.withJob(id, func(job *supervisor.Job) error { return job.Relocate(folder) }), next)
	})
}

// mainResult returns the file that the person most likely wants to see: a site's home page, or the
// one document that the job wrote.
func mainResult(job *tracker.Job) string {
	const searched = 500
	var documents []string
	files := job.All.Net().Files
	for _, file := range files[:min(len(files), searched)] {
		if written := file.Kind == tracker.FileAdded || file.Kind == tracker.FileChanged; written && !file.Dir() && desktop.CanOpen(file.Path) {
			if path.Base(file.Path) == "index.html" {
				return file.Path
			}
			documents = append(documents, file.Path)
		}
	}
	if len(documents) == 1 && len(files) <= searched {
		return documents[0]
	}
	return ""
}
