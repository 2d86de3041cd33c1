package present

import (
	"cmp"
	"encoding/base64"
	"strings"

	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/app/message"
	"tickmark/tracker/recorder"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// NewJob is the page on which a job is described.
type NewJob struct {
	// Folder is as it was chosen, and Recent holds those of earlier jobs.
	Folder string
	Recent []string
	Ready  recorder.Preparation
	Rules  agent.OwnRules
	Claude setup.Readiness
	Options
	Draft    message.Message
	Starting bool

	Choose, Suggest                                    func(string)
	NewFolder, WatchSample                             func()
	MoreOptions, MoreFolders, Instructions, Connectors func()
}

// StarterPrompts returns the requests that the page suggests.
func StarterPrompts() []string {
	return []string{
		words.T("Look through this folder and explain in plain words what is in it. Do not change anything."),
		words.T("Tidy this folder: give the files clear names and sort them into subfolders. Do not delete anything."),
	}
}

// Page returns what the page shows.
func (n NewJob) Page() show.NewJob {
	more := show.Choice{Label: words.T("More"), Selected: -1, Options: []string{
		words.T("Model and effort…"), words.T("More folders…"), words.T("Instructions…"), words.T("Connectors…"),
	}, OnChosen: func(i int) { []func(){n.MoreOptions, n.MoreFolders, n.Instructions, n.Connectors}[i]() }}
	return show.NewJob{
		Attachments: Attached(n.Draft), Folder: n.folderCard(), Starting: n.Starting,
		Choices: []show.Choice{n.ModeChoice(), n.limitChoice(), more},
		Starters: []show.Action{
			{Label: words.T("Explain this folder"), Do: func() { n.Suggest(StarterPrompts()[0]) }},
			{Label: words.T("Tidy and rename files"), Do: func() { n.Suggest(StarterPrompts()[1]) }},
			{Label: words.T("Watch a sample job"), Do: n.WatchSample},
		},
	}
}

// Attached returns the names of a message's attachments.
func Attached(m message.Message) (names []string) {
	for _, file := range m.Attachments {
		names = append(names, file.Name)
	}
	return names
}

// Pasted returns the attachment that a long paste becomes.
func Pasted(text string) message.Attachment {
	return message.Attachment{Name: words.T("Pasted text") + ".txt", Text: text}
}

// PastedPicture returns the attachment that a PNG from the clipboard becomes.
func PastedPicture(png []byte) message.Attachment {
	return message.Attachment{Name: words.T("Pasted picture") + ".png", Base64: base64.StdEncoding.EncodeToString(png)}
}

func (n NewJob) folderCard() (card show.FolderCard) {
	for _, folder := range n.Recent {
		card.Menu = append(card.Menu, show.Action{Label: folderLine(folder), Do: func() { n.Choose(folder) }})
	}
	if card.Menu != nil {
		card.Menu = append(card.Menu, show.Action{})
	}
	card.Menu = append(card.Menu, show.Action{Label: words.T("New folder…"), Do: n.NewFolder})
	if n.Folder != "" {
		path := cmp.Or(n.Ready.Folder, n.Folder)
		card.Name, card.Parent, card.Status = Name(path), Parent(path), n.folderStatus()
	}
	return card
}

func (n NewJob) folderStatus() show.Status {
	switch gap := Protection(n.Ready.Protection); {
	case n.Ready.Err != nil:
		return show.Status{Text: Trouble(n.Ready.Err), Tone: show.ToneRemoved}
	case !n.Ready.Saved:
		return show.Status{Text: savingLine(n.Ready.Saving)}
	case gap != "":
		return show.Status{Text: gap, Tone: show.ToneAttention}
	}
	var fence string
	if n.Claude.Fenced {
		fence = words.T("programs are fenced in")
	} else if n.Claude.Checked {
		fence = words.T("programs need your permission")
	}
	facts := []string{Files(n.Ready.Files), words.T("a copy is saved, so you can go back"), fence, rulesLine(n.Rules, n.Mode, n.Claude.Fenced)}
	return show.Status{Text: Line(append(facts, moreLines(n.Ready.Folders)...)...)}
}

// NameFolder asks for the name of a new folder.
func NameFolder(then func(name string)) Prompt {
	return Prompt{words.T("Name the new folder"), words.T("Next you will choose where to put it."), words.T("Continue"), then}
}

// CrashCard says that the last run crashed, and where its report is.
func CrashCard(report string, reveal, dismiss func()) show.Notice {
	return show.Notice{
		Key: "crash", Tone: show.ToneAttention, Title: words.T("Tickmark closed unexpectedly last time"),
		Text: paragraphs(words.T("Your jobs and files are safe. What went wrong is written down here:")), Code: report,
		Left: buttons(button(words.T("Show the file"), reveal)), Right: buttons(button(words.T("Close"), dismiss)),
	}
}

func folderLine(folder string) string {
	if folder == "" {
		return ""
	}
	return strings.TrimPrefix(Parent(folder)+" / "+Name(folder), " / ")
}
