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
