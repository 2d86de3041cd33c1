package present

import (
	"fmt"

	"tickmark/agent/python"
	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/command"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// need is the wording of an ask for more than a call has.
type need struct {
	title string
	text  []string
	// yes is the label of the button that gives it.
	yes string
}

func needOf(job *tracker.Job, ask tracker.Ask) need {
	c, folder := ask.Consequence, Name(job.Folder)
	var granted []string
	for _, rule := range c.Grants {
		granted = append(granted, rule.Value)
	}
	forJob := words.T("Allow for this job")
	switch c.Need {
	case tracker.NeedPrograms:
		return need{words.T("Let Claude run programs for this job"), []string{
			noFence(),
			words.T("Undo covers only %s.", folder),
		}, forJob}
	case tracker.NeedExit:
		return need{words.T("Claude wants to run a command outside the fence"), append([]string{
			words.T("Outside the fence, a command could read, send or delete any of your files."), words.T("Undo covers only %s.", folder),
		}, Acts(ask)...), words.T("Allow once")}
	case tracker.NeedPython:
		return pythonNeed(c.Failure)
	case tracker.NeedInstall:
		return need{installTitle(c.Acts), []string{
			words.T("It is installed for %s only, and runs inside the fence.", folder),
			words.T("This one command can use the internet, so it could send this folder's files to any site."),
		}, words.T("Install")}
	case tracker.NeedFolders:
		return need{words.T("Claude wants to read outside the folder"), []string{
			words.T("Reads: %s", Some(granted, 0)), words.T("This changes nothing, but what is read is sent to Claude."),
		}, forJob}
	}
	return need{words.T("A program of Claude's wants to reach %s", Some(granted, 0)), []string{
		words.T("It could send this folder's files there. What is sent cannot be taken back."),
	}, forJob}
}

func noFence() string {
	return words.T("Claude does work like this by writing small programs. Tickmark cannot fence them in on this computer, so a program could read, send or delete any of your files.")
}

func installTitle(acts []tracker.Act) string {
	for _, act := range acts {
		if act.Kind == command.Install && len(act.Names) > 0 {
			return words.T("Claude wants to install %s", Some(act.Names, 0))
		}
	}
	return words.T("Claude wants to install software")
}

func pythonNeed(failure string) need {
	if failure != "" {
		return need{words.T("Python could not be downloaded"), []string{
			words.T("Check your internet connection, and that there is room on the disk. What has arrived so far is kept."),
		}, words.T("Try again")}
	}
	return need{words.T("Download the tools for documents?"), []string{
		words.T("Claude needs Python, with its libraries for Excel, Word, PowerPoint, PDF, pictures and charts."),
		words.T("The download is about %s, and takes %s of disk. It changes nothing else on this computer, and you can remove it in Settings.",
			Size(python.Official().Size()), Size(python.DiskSize)),
	}, words.T("Download")}
}

func downloadCard(progress python.Progress, cancel func()) show.Notice {
	// The sizes are rough, and packages are unpacked as the last ones arrive.
	text := words.T("Setting it up…")
	if progress.Done < progress.Total/100*98 || progress.Total == 0 {
		text = words.T("%s of %s", Size(progress.Done), Size(max(progress.Total, python.Official().Size())))
	}
	return show.Notice{
		Key: "download", Tone: show.ToneAccent, Title: words.T("Downloading the tools for documents"), Text: paragraphs(text),
		Right: buttons(button(words.T("Cancel"), cancel)),
	}
}

// fenceLine says what holds for Claude's programs.
func fenceLine(fenced bool) string {
	if fenced {
		return words.T("Claude's programs run inside a fence, which keeps them to the job's folder.")
	}
	return words.T("There is no fence on this computer, so Claude asks before it runs programs.")
}

// previewLine offers a server that Claude has left running.
func previewLine(view *job.View, do JobActions) show.Offer {
	if view.Preview == 0 {
		return show.Offer{}
	}
	offer := show.Offer{Text: words.T("Still running: the preview"), Actions: []show.Action{
		{Label: words.T("Open"), Do: func() { do.OpenURL(fmt.Sprintf("http://localhost:%d/", view.Preview)) }},
	}}
	// While Claude works, the job's own Stop is above.
	if !view.Running() {
		offer.Actions = append(offer.Actions, show.Action{Label: words.T("Stop"), Do: do.Stop})
	}
	return offer
}

// fencedNotes says how far the programs of some work got.
func fencedNotes(changes *tracker.Changes) (notes []string) {
	if changes.StayedInside() {
		return []string{words.T("The programs that ran stayed inside the folder.")}
	}
	f := changes.Fenced
	if len(f.Folders) > 0 {
		notes = append(notes, words.T("Programs could also read: %s", Some(f.Folders, 0)))
	}
	if len(f.Sites) > 0 {
		notes = append(notes, words.T("What a program sent to these sites cannot be recalled: %s", Some(f.Sites, 0)))
	}
	if f.Installed {
		notes = append(notes, words.T("An install ran, with use of the internet. Undo leaves its packages in place."))
	}
	return notes
}

// Steering names what a job has changed that steers later jobs, if anything.
func Steering(job *tracker.Job) string {
	if paths := job.Steering(); paths != nil {
		return words.T("This job changed what guides Claude in later jobs here: %s", Some(paths, 0))
	}
	return ""
}
