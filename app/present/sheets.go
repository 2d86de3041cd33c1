package present

import (
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

func confirm(title, text, label string, do func()) show.Sheet {
	return show.Sheet{Title: title, Text: paragraphs(text), Right: []show.Action{{Label: words.T("Cancel")}, {Label: label, Primary: true, Do: do}}}
}

func inform(title string, text ...show.Paragraph) show.Sheet {
	return show.Sheet{Title: title, Text: text, Right: []show.Action{{Label: words.T("Close")}}}
}

// ProblemSheet says what went wrong, with the error's own words if its cause is not one that we know.
func ProblemSheet(err error) show.Sheet {
	title, text, known := Problem(err)
	if known {
		return inform(title, paragraphs(text)...)
	}
	return inform(title, append(paragraphs(text), smallPrint(err.Error())...)...)
}

// Prompt asks for one line of text.
type Prompt struct {
	Title, Help, Label string
	Then               func(text string)
}

// Sheet returns its sheet, given what is typed so far.
func (p Prompt) Sheet(text string) show.Sheet {
	sheet := confirm(p.Title, "", p.Label, func() { p.Then(text) })
	sheet.Text, sheet.Right[1].Disabled = smallPrint(p.Help), text == ""
	return sheet
}

// RenameJob asks for a job's new title.
func RenameJob(then func(title string)) Prompt {
	return Prompt{Title: words.T("Rename this job"), Label: words.T("Rename"), Then: then}
}

// DeleteJob asks before a job is deleted, naming the files that only its checkpoints still hold.
func DeleteJob(title string, lost []string, do func()) show.Sheet {
	return confirmLoss(words.T("Delete “%s”?", title),
		words.Sentences(words.T("Its record and its saved copies go, so you can no longer go back. The folder is not touched."),
			words.T("Claude Code keeps a copy of the conversation for itself, usually for 30 days.")), lost, words.T("Delete"), do)
}

// FreeSpace asks before the checkpoints that hold no last copy are freed.
func FreeSpace(do func()) show.Sheet {
	return confirm(words.T("Free the saved copies?"),
		words.T("Jobs stay on record, but you can no longer go back in them. You are asked again before the last copy of any file of yours goes."),
		words.T("Free space"), do)
}

// FreeTheRest asks before the checkpoints that hold the last copy of a file are freed.
func FreeTheRest(lost []string, do func()) show.Sheet {
	return confirmLoss(words.T("Free the rest too?"), "", lost, words.T("Free them too"), do)
}

func confirmLoss(title, text string, lost []string, label string, do func()) show.Sheet {
	sheet := confirm(title, text, label, do)
	if len(lost) > 0 {
		sheet.Text = append(sheet.Text, paragraphs(words.N(
			"This holds the last copy of %d file that was deleted or overwritten, and may be yours. Unless it is in the Bin, it would be gone for good:",
			"This holds the last copies of %d files that were deleted or overwritten, and may be yours. Unless they are in the Bin, they would be gone for good:", len(lost)))...)
		sheet.List = &show.Rows{}
		sheet.List.AddRun(len(lost), func(i int) show.Row { return show.TextRow{Text: lost[i]} })
	}
	return sheet
}

// Export asks in which form to export a report.
func Export(markdown, webPage func()) show.Sheet {
	return show.Sheet{
		Title: words.T("Export the report"),
		Text:  paragraphs(words.T("It holds your request, the tasks, what Claude did, the names of the files that changed, and Claude's closing words.")),
		Left:  []show.Action{{Label: words.T("Cancel")}},
		Right: []show.Action{{Label: words.T("Markdown"), Do: markdown}, {Label: words.T("Web page"), Primary: true, Do: webPage}},
	}
}

// Exported says where a report was saved.
func Exported(path string, reveal func()) show.Sheet {
	sheet := inform(words.T("The report is saved"), paragraphs(path)...)
	sheet.Left = []show.Action{{Label: words.T("Show in folder"), Do: reveal}}
	return sheet
}

// Picking is what a file dialog is opened for.
type Picking int

// What can be picked.
const (
	PickFolder Picking = iota
	PickParent
	PickMovedFolder
	PickAttachments
	PickClaude
	PickRecording
	PickExport
	PickMore
)

// Title returns the dialog's title.
func (p Picking) Title() string {
	return [...]string{
		words.T("Choose the folder to work in"), words.T("Choose where to put the new folder"), words.T("Where is the folder now?"),
		words.T("Attach files"), words.T("Locate Claude Code"), words.T("Open a saved conversation"), words.T("Export the report"),
		words.T("Add a folder"),
	}[p]
}
