package present

import (
	"errors"
	"io/fs"

	"tickmark/agent"
	"tickmark/agent/python"
	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/app/schedule"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
	"tickmark/tracker/undo"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Problem says what went wrong and what to do, and whether the cause is one that we know.
func Problem(err error) (title, text string, known bool) {
	if attachment, ok := errors.AsType[*message.AttachmentError](err); ok {
		title, text, _ = Problem(attachment.Err)
		return words.T("“%s” could not be attached", attachment.Name), words.Sentences(words.T("%s.", title), text), true
	}
	if failure, ok := errors.AsType[*setup.Error](err); ok {
		title, text = setupProblem(failure.Reason)
		return title, text, false
	}
	if paths.DiskFull(err) {
		err = history.ErrFull
	} else if paths.InUse(err) {
		return words.T("The file is open in another program"), words.T("Close it there, then try again."), true
	}
	for _, p := range problems() {
		if errors.Is(err, p.cause) {
			return p.title, p.text, true
		}
	}
	return words.T("That did not work"), words.T("Your files and what you typed are safe."), false
}

// troubleLine says what went wrong and what to do, in one line of a sheet.
func troubleLine(err error) show.Status {
	if err == nil {
		return show.Status{}
	}
	title, text, known := Problem(err)
	if !known {
		text = err.Error()
	}
	return show.Status{Text: words.Sentences(words.T("%s.", title), text), Tone: show.ToneRemoved}
}

// Trouble is the title of a Problem.
func Trouble(err error) string {
	title, _, _ := Problem(err)
	return title
}

type problem struct {
	cause       error
	title, text string
}

func problems() []problem {
	full := problem{title: words.T("The disk is full"), text: words.T("Nothing was lost. Make some room, then try again.")}
	newer := problem{title: words.T("This history is from a newer Tickmark"), text: words.T("It has been left untouched. Install the newer version to open it.")}
	freed := problem{title: words.T("Going back is no longer possible"), text: words.T("The saved copies have been freed to make room.")}
	because := func(cause error, p problem) problem { return problem{cause, p.title, p.text} }
	return []problem{
		{python.ErrBusy, words.T("Python is being downloaded"), words.T("Cancel that first, or wait for it to end.")},
		{message.ErrEmpty, words.T("Say what Claude should do"), words.T("Type a request, or pick one under “Or try”.")},
		{paths.ErrNoFolder, words.T("Choose a folder first"), words.T("Claude works on the files in one folder.")},
		{paths.ErrFolderGone, words.T("The folder is not there any more"), words.T("It may have been moved or renamed, or be on a drive that is not connected.")},
		{paths.ErrNotAFolder, words.T("That is a file, not a folder"), words.T("Choose the folder that it is in.")},
		{paths.ErrFolderPrivate, words.T("Tickmark may not open that folder"), words.T("Allow it in your system's privacy settings, or choose another folder.")},
		{paths.ErrOverlap, words.T("That folder overlaps another of this job's"), words.T("Claude can already change a folder that holds it, or that lies inside it.")},
		{paths.ErrTooWide, words.T("That is your whole home folder, or holds it"), words.T("Add just the folder that has the files.")},
		{job.ErrFolderKept, words.T("That folder stays with this job"), words.T("Going back needs it.")},
		{schedule.ErrNoName, words.T("Give it a name"), ""},
		{setup.ErrNotAnAddress, words.T("That is not a connector's address"), words.T("It starts with https://, and the service's help pages give it.")},
		{setup.ErrTooOld, words.T("Claude Code needs an update"), words.T("Tickmark needs version %s or later.", setup.Oldest)},
		{message.ErrTooBig, words.T("It is larger than %s", Size(message.MaxAttachment)), words.T("Put it in the job's folder instead.")},
		{message.ErrNotAttachable, words.T("It is not an ordinary file"), ""},
		{job.ErrRunning, words.T("The job is still at work"), words.T("Stop it, or wait for it to end.")},
		{job.ErrFolderBusy, words.T("Another job is at work in this folder"), words.T("Stop it, or wait for it to end.")},
		{setup.ErrChatApp, words.T("That is the Claude chat app"), words.T("Tickmark needs Claude Code, which is a separate program.")},
		{setup.ErrMissing, words.T("Claude Code could not be found"), words.T("Tickmark needs Claude Code, a program from Anthropic, to do the work.")},
		{agent.ErrNotRecording, words.T("This file holds no job"), words.T("It is neither a recorded Claude Code stream nor one of its transcripts.")},
		{history.ErrDamaged, words.T("The history file is damaged"), words.T("It has been left untouched, and your folders are safe. Move it elsewhere to start with an empty history.")},
		{history.ErrInUse, words.T("Another Tickmark is at work on this job"), words.T("Stop it, or wait for it to end.")},
		{history.ErrNoJob, words.T("There is no such job"), ""},
		{checkpoint.ErrInterrupted, words.T("Going back was interrupted"), words.T("Finish it or take it back first.")},
		{checkpoint.ErrNotSaved, words.T("No copy of this file was saved"), ""},
		{checkpoint.ErrDamaged, words.T("The saved copy is damaged"), ""},
		{checkpoint.ErrChanged, words.T("It has changed since the preview"), ""},
		{checkpoint.ErrInTheWay, words.T("Something else is in its place"), ""},
		because(history.ErrNewer, newer), because(checkpoint.ErrNewerFormat, newer),
		because(undo.ErrFreed, freed), because(checkpoint.ErrDropped, freed),
		because(history.ErrFull, full),
		{fs.ErrNotExist, words.T("The file is not there"), words.T("It may have been moved or renamed, or be on a drive that is not connected.")},
		{fs.ErrExist, words.T("That name is taken"), words.T("Choose another name, or another place.")},
		{fs.ErrPermission, words.T("The system did not allow that"), words.T("The file may be read-only, or open in another program.")},
	}
}

func setupProblem(reason setup.Reason) (title, text string) {
	switch reason {
	case setup.Offline:
		return words.T("Anthropic could not be reached"), words.T("Check your internet connection.")
	case setup.Refused:
		return words.T("The request was turned down"), words.T("Your network may block it, or Claude may not be offered where you are.")
	case setup.NotClaude:
		return words.T("That program is not Claude Code"), words.T("Tickmark needs Claude Code, a program from Anthropic, to do the work.")
	}
	return words.T("Claude Code reported a problem"), words.T("Its own words are under Details.")
}
