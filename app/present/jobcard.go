package present

import (
	"path"
	"time"

	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// JobActions are what the buttons of a job's page do.
type JobActions struct {
	// Own is set for one of the person's jobs. The sample and a file can only be looked at.
	Own bool
	// Views is set if the viewer has its files, and Glance reads one for its card.
	Views  bool
	Glance func(tracker.FileChange) Glance

	Stop, Resume, Export, OpenFolder, Options, NewJob func()
	CancelDownload, DoAgain, Dismiss                  func()
	MoreFolders, Connectors                           func()
	OpenURL                                           func(string)
	Pause, Mend, CarryOn                              func(bool)
	Answer                                            func(tracker.Answered)
	// Decline opens the box for a reason on an ask's card or, given no id, closes it.
	Decline func(ask string)
	Send    func(message.Message)
	GoBack  func(tracker.Target)
	// Open opens a file of the job's folder, and CanOpen reports whether that is safe.
	Open    func(path string)
	CanOpen func(path string) bool
	// TryUndo is set for the sample, and plays the undo that was recorded with it.
	TryUndo func()
	// Locate and Setup resume the job once they have succeeded.
	Locate func()
	Setup  SetupActions
}

// Card returns the one thing that most wants the person's attention, if anything does, given the view that the
// thread follows. Questions have a card of their own.
func (t *Thread) Card(view *job.View, declining string, ready setup.Readiness, now time.Time, do JobActions) (show.Notice, bool) {
	switch phase := view.Phase(); {
	case phase == tracker.PhaseAsking && view.Asks[0].Type() == agent.AskForm:
		return linkCard(view.Asks[0], do), true
	case phase == tracker.PhaseAsking:
		return approvalCard(view.Job, declining, do), true
	case phase == tracker.PhasePaused:
		return show.Notice{
			Key: "paused", Tone: show.ToneAttention, Title: words.T("Paused"),
			Text: paragraphs(words.T("Claude changes nothing more until you continue.")),
			Left: buttons(primary(words.T("Continue"), func() { do.Pause(false) })),
		}, true
	case phase == tracker.PhaseDownloading:
		return downloadCard(view.Download, do.CancelDownload), true
	case view.GoingBack:
		return show.Notice{Key: "restoring", Tone: show.ToneAccent, Title: words.T("Putting files back…")}, true
	case phase == tracker.PhaseInterrupted:
		return show.Notice{
			Key: "interrupted", Tone: show.ToneAttention, Title: words.T("Going back was interrupted"),
			Text: paragraphs(words.T("Some files may have been put back and others not. None is lost or half-written.")),
			Left: buttons(primary(words.T("Finish going back"), func() { do.Mend(true) }), button(words.T("Leave things as they were"), func() { do.Mend(false) })),
		}, true
	case phase == tracker.PhaseEnded && (!do.Own || !t.plainlyDone()):
		return endingCard(view.Job, t.steering, ready, now, do), true
	case phase == tracker.PhaseBackground && view.Closing != "":
		return show.Notice{Key: "replied", Title: words.T("Work goes on in the background")}, true
	}
	return show.Notice{}, false
}

func endingCard(job *tracker.Job, steering string, ready setup.Readiness, now time.Time, do JobActions) show.Notice {
	title, text := Ending(job, now)
	notice := show.Notice{Key: "ending " + title, Title: title, Text: paragraphs(text), After: smallPrint(Dropped(job)), Details: job.Ending.Detail}
	notice.After = append(paragraphs(steering), notice.After...)
	if job.Outcome == tracker.Failed || job.Outcome == tracker.Limit || job.Wants.What != tracker.WantsNothing {
		notice.Tone = show.ToneAttention
	}
	if len(job.Fresh()) > 0 && job.Closing != "" {
		notice.Text = append(notice.Text, smallPrint(words.T("What Claude wrote above may no longer hold."))...)
	}
	if !do.Own {
		notice.Left = buttons(primary(words.T("Start a job of your own"), do.NewJob))
		if do.TryUndo != nil && len(job.Restores) == 0 {
			notice.Text = paragraphs(words.T("Click a file to see what changed in it. Any task can be taken back."))
			notice.Right = buttons(button(words.T("Undo the first task"), do.TryUndo))
		}
		return notice
	}
	notice.Left = nextSteps(job, ready, now, do)
	if result := MainResult(job, do.CanOpen); result != "" && job.Outcome != tracker.Undone {
		notice.Left = append(notice.Left, button(words.T("Open %s", path.Base(result)), func() { do.Open(result) }))
	}
	if job.Wants.What != tracker.WantsNothing && !job.Wants.CarriesOn {
		notice.Right = buttons(button(words.T("Leave it"), do.Dismiss))
	}
	offer := func(label string, target tracker.Target) {
		if job.CanUndo(target) {
			notice.Right = append(notice.Right, button(label, func() { do.GoBack(target) }))
		}
	}
	offer(words.T("Reverse the undo…"), tracker.Target{Reach: tracker.Reversal})
	offer(words.T("Undo the job…"), tracker.Target{Reach: tracker.WholeJob})
	return notice
}

// nextSteps offers the way on from an ending.
func nextSteps(state *tracker.Job, ready setup.Readiness, now time.Time, do JobActions) []show.NoticeAction {
	again := button(words.T("Try again"), do.Resume)
	switch ending, outcome := state.Ending, state.Outcome; {
	case outcome == tracker.Done || outcome == tracker.Undone, outcome == tracker.Unfinished && state.Counts.Open() == state.Counts.Undone && state.Counts.Undone > 0:
		return nil
	case outcome == tracker.Unfinished:
		return buttons(primary(words.T("Finish the rest"), func() { do.Send(message.Message{Text: finishText()}) }))
	case outcome == tracker.Failed && ready.TooOld:
		// A job from the command line can start before the check has ended.
		return tooOldCard(do.Setup).Left
	case ending.Cause == tracker.ByMissingClaude:
		return installButtons(do.Setup)
	case ending.Cause == tracker.ByMissingFolder:
		return buttons(primary(words.T("Locate the folder…"), do.Locate), again)
	case ending.Fault == agent.FaultSignedOut:
		return append(signInButtons(do.Setup), again)
	case state.Stuck():
		return buttons(primary(words.T("Start afresh"), do.Resume))
	case state.Wants.CarriesOn:
		return buttons(button(words.T("Don't carry on"), func() { do.CarryOn(false) }), again)
	case time.UnixMilli(state.Wants.Resets).After(now):
		return buttons(primary(words.T("Carry on at %s", moment(time.UnixMilli(state.Wants.Resets), now)), func() { do.CarryOn(true) }), again)
	case outcome == tracker.Limit || ending.Fault == agent.FaultModel:
		return buttons(primary(words.T("Continue"), do.Resume), button(words.T("Options…"), do.Options))
	case outcome == tracker.Failed:
		return buttons(primary(again.Label, do.Resume))
	}
	return buttons(primary(words.T("Continue"), do.Resume))
}

// ResumeText is the message that takes up a job which ended early.
func ResumeText() string { return words.T("Continue where you left off.") }

func finishText() string { return words.T("Finish the rest of the tasks.") }

// MainResult returns the file that the person most likely wants to see: a site's home page, or the
// one document that the job wrote.
func MainResult(job *tracker.Job, canOpen func(string) bool) string {
	const searched = 500
	var documents []string
	files := job.All.Net().Files
	for _, file := range files[:min(len(files), searched)] {
		if written := file.Kind == tracker.FileAdded || file.Kind == tracker.FileChanged; written && !file.Dir() && canOpen(file.Path) {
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
