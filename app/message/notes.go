package message

import (
	"fmt"
	"slices"
	"strings"

	"tickmark/agent"
	"tickmark/tracker"
)

// What Tickmark itself says to Claude. The person never reads these, so they are not translated.
const (
	Stopped       = "The person has stopped this job. Do nothing more."
	NoIsolation   = "Tickmark can only show and undo work that is done in this folder. Start the agent again without isolation."
	SwitchedOff   = "The person has switched this connector off for this job. Do not try to reach it another way."
	noteDeclined  = "The person did not allow this. Do not try to get the same effect another way."
	noteNoAnswers = "The person chose not to answer. Use your best judgement, and say what you assumed."
	noteReplan    = "The person has not approved the plan, and wants changes."
	NoTask        = "Tickmark: you are changing files while no task is in progress, so the person cannot see what this is for. " +
		"Unless the whole request is this one step, keep your task list true: create the tasks if there are none, " +
		"and mark the one you are on as in_progress."
)

// How much of a long job a note repeats.
const (
	mostListed = 50
	mostRetold = 24 << 10
)

// Compose returns the blocks of a message to Claude. The person's words are the last, and on their own.
func Compose(job *tracker.Job, sent tracker.Sent) []string {
	var parts []string
	if len(sent.Attachments) > 0 {
		parts = append(parts, "The person attached these files. Read them; to use one in the folder, copy it there.\n"+bullets(sent.Attachments))
	}
	switch task := job.Task(sent.Skip); {
	case task != nil:
		return append(parts, fmt.Sprintf("The person asks you to skip task #%s, %q. Do no more work on it, "+
			"delete it from your task list, and carry on with the rest.", task.ID, task.Subject))
	case sent.Add != "":
		return append(parts, fmt.Sprintf("The person asks you to add a task. Add it to your task list now, "+
			"with exactly this subject, and do it in its turn: %s", sent.Add))
	}
	return append(parts, sent.Text)
}

// OpenTasks reminds Claude of the tasks that it has left open, if there are any.
func OpenTasks(job *tracker.Job) string {
	var open []string
	for _, task := range job.Tasks() {
		if job.Standing(task).Open() {
			open = append(open, "#"+task.ID+" "+task.Subject)
		}
	}
	if open == nil {
		return ""
	}
	return "Tickmark: these tasks are still open.\n" + bullets(open) +
		"Mark those that are really done as completed. Finish the others, unless the person does not want them now " +
		"or you cannot: then leave them open and say why."
}

// Moved keeps Claude from going on with the paths that its conversation is full of.
func Moved(job *tracker.Job) string {
	if job.MovedFrom == "" {
		return ""
	}
	return fmt.Sprintf("Tickmark: the person has moved the folder from %s to %s. Use the new path from now on.", job.MovedFrom, job.Folder)
}

// Restored tells Claude what the person has taken back since it last heard from them.
func Restored(job *tracker.Job) string {
	if job.Untold == 0 {
		return ""
	}
	var files, theirs, undone, partly, outdated []string
	for _, restore := range job.Restores[len(job.Restores)-job.Untold:] {
		for _, file := range restore.Files {
			line := spelt(job, file.Path)
			if file.Kind == tracker.FileMoved {
				line += " (moved back from " + spelt(job, file.From) + ")"
			} else if file.After == nil {
				line += " (removed)"
			}
			if files = append(files, line); restore.Claims() && file.After != nil {
				theirs = append(theirs, spelt(job, file.Path))
			}
		}
	}
	for _, task := range job.Tasks() {
		switch name := "#" + task.ID + " " + task.Subject; {
		case task.Undone:
			undone = append(undone, name)
		case task.PartlyUndone:
			partly = append(partly, name)
		case task.Outdated:
			outdated = append(outdated, name)
		}
	}
	note := "Tickmark: the person has gone back to an earlier state.\n"
	add := func(heading string, items []string) {
		if items != nil {
			note += heading + "\n" + bullets(items)
		}
	}
	add("These files were put back, in this order, and may no longer be as you left them:", files)
	add("The person wants these as they now are. Leave them alone unless asked:", theirs)
	add("The work of these tasks is undone, whatever your list says. Do one again only if asked, and then mark it in_progress first:", undone)
	add("The work of these tasks is partly undone:", partly)
	add("These tasks still stand, but may rest on work that is undone:", outdated)
	return note
}

// spelt returns a file's name as Claude knows it.
func spelt(job *tracker.Job, name string) string {
	if folder, _ := job.Folders().Split(name); folder != job.Folder {
		return job.Folders().Abs(name)
	}
	return name
}

// Story retells a job to a fresh conversation, keeping its request and its latest part.
func Story(job *tracker.Job) string {
	var told []string
	room := mostRetold
	for i := job.Entries.Len() - 1; i >= 0; i-- {
		entry := job.Entries.At(i)
		speaker := map[tracker.EntryKind]string{tracker.FromPerson: "The person: ", tracker.FromClaude: "You: "}[entry.Kind]
		if speaker != "" && entry.State == tracker.Succeeded {
			if room -= len(entry.Text); room < 0 {
				break
			}
			told = append(told, speaker+entry.Text)
		}
	}
	slices.Reverse(told)
	var tasks []string
	for _, task := range job.Tasks() {
		status := string(task.Status)
		if job.Standing(task) == tracker.TaskUndone {
			status = "undone by the person"
		} else if task.PartlyUndone {
			status = "partly undone by the person"
		}
		tasks = append(tasks, fmt.Sprintf("%s (%s)", task.Subject, status))
	}
	return "Tickmark: this job began in an earlier conversation that is no longer available. Here is the story so far.\n\n" +
		"The request: " + job.Request + "\n\n" + strings.Join(told, "\n\n") +
		"\n\nThe task list at the time, which you will have to create again for what is left:\n" + bullets(tasks) +
		"\nThe person's new message follows."
}

func bullets(items []string) string {
	var list strings.Builder
	for _, item := range items[:min(len(items), mostListed)] {
		list.WriteString("- " + item + "\n")
	}
	if more := len(items) - mostListed; more > 0 {
		fmt.Fprintf(&list, "- and %d more\n", more)
	}
	return list.String()
}

// Refusal tells Claude that the person has said no to an ask.
func Refusal(of agent.AskType, reason string) string {
	note := [...]string{agent.AskApproval: noteDeclined, agent.AskQuestions: noteNoAnswers, agent.AskPlan: noteReplan, agent.AskForm: ""}[of]
	if reason = strings.TrimSpace(reason); reason != "" {
		note += " They say: " + reason
	}
	return note
}
