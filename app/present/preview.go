package present

import (
	"cmp"
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/tracker/undo"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// kindDoubtful is the kind of a row for an item that needs a second look.
const kindDoubtful show.Kind = "doubtful"

// Preview is the sheet that comes before any file is put back.
type Preview struct {
	job    *tracker.Job
	target tracker.Target
	tasks  []tracker.Key
	// items is sorted by folder. Those that need a second look are in doubtful, which is listed first.
	items, doubtful []checkpoint.Item
	lines           Lines
	uncertain       int
}

// NewPreview sorts a plan, which may be long, for showing.
func NewPreview(job *tracker.Job, target tracker.Target, plan undo.Plan) *Preview {
	p := &Preview{job: job, target: target, tasks: plan.Tasks}
	for _, item := range plan.Items {
		if item.Uncertain && !item.Dir && (undo.Choices{}).Takes(item) {
			p.uncertain++
		}
		if Caution(item) != "" && !item.Uncertain || item.Conflict {
			p.doubtful = append(p.doubtful, item)
		} else {
			p.items = append(p.items, item)
		}
	}
	slices.SortStableFunc(p.items, func(a, b checkpoint.Item) int { return cmp.Compare(paths.Parent(a.Path), paths.Parent(b.Path)) })
	p.lines = group(len(p.items), func(i int) string { return p.items[i].Path })
	return p
}

// Items returns the items that a row stands for.
func (p *Preview) Items(id show.ID) (items []checkpoint.Item) {
	if id.Kind == kindDoubtful {
		return p.doubtful[id.Index : id.Index+1]
	}
	for _, i := range p.lines.Members(id.Index) {
		items = append(items, p.items[i])
	}
	return items
}

// Sheet returns what the sheet shows.
func (p *Preview) Sheet(choices undo.Choices, run func()) show.Sheet {
	if len(p.items)+len(p.doubtful) == 0 {
		return inform(words.T("There is nothing to put back"), paragraphs(words.T("The files are already as they were."))...)
	}
	r := &show.Rows{}
	r.AddRun(len(p.doubtful), func(i int) show.Row {
		row := itemRow(p.doubtful[i], kindDoubtful.At(i), choices)
		row.Name = p.doubtful[i].Path
		return row
	})
	if len(p.tasks) > 0 && p.target.Reach != tracker.Reversal {
		r.Add(show.HeadingRow{Key: show.ID{Kind: "tasks"}, Text: words.N("This takes back %d task", "This takes back %d tasks", len(p.tasks))})
		r.AddRun(len(p.tasks), func(i int) show.Row { return show.ActivityRow{Key: KindTask.At(i), Text: Owner(p.job, p.tasks[i])} })
		if len(p.lines) > 0 {
			r.Add(show.HeadingRow{Key: show.ID{Kind: "files"}, Text: words.T("Files")})
		}
	}
	r.AddRun(len(p.lines), func(line int) show.Row {
		members := p.lines.Members(line)
		if p.lines[line] >= 0 {
			return itemRow(p.items[members[0]], KindFile.At(line), choices)
		}
		return show.FolderRow{
			Key: KindFolder.At(line), Name: paths.Parent(p.items[members[0]].Path), Count: len(members),
			Check: checkOf(members, func(i int) bool { return choices.Takes(p.items[i]) }),
		}
	})
	sheet := confirm(p.title(), "", words.T("Go back"), run)
	sheet.Text, sheet.List, sheet.Wide = p.explanation(), r, true
	sheet.Right[1].Disabled = !slices.ContainsFunc(p.items, choices.Takes) && !slices.ContainsFunc(p.doubtful, choices.Takes)
	return sheet
}

func (p *Preview) title() string {
	switch p.target.Reach {
	case tracker.BeforeTask:
		return words.T("Go back to before “%s”?", Owner(p.job, p.target.Task))
	case tracker.WholeJob:
		return words.T("Undo the whole job?")
	case tracker.Reversal:
		return words.T("Undo going back?")
	}
	return words.T("Put these files back as they were?")
}

func (p *Preview) explanation() []show.Paragraph {
	var stops string
	if p.job.Running() {
		stops = words.T("Claude is stopped first.")
	}
	text := paragraphs(words.Sentences(stops, words.T("Only what this job changed is touched. The present state is saved first, so you can undo this too.")))
	if p.uncertain > 0 {
		text = append(text, paragraphs(words.N(
			"%d file changed while a program ran. If that was you, untick it.",
			"%d files changed while a program ran. Untick any that you changed yourself.", p.uncertain))...)
	}
	if p.target.Reach == tracker.WholeJob {
		text = append(text, smallPrint(Untracked(&p.job.All)...)...)
	}
	return text
}

func itemRow(item checkpoint.Item, id show.ID, choices undo.Choices) show.FileRow {
	action := Action(item)
	row := show.FileRow{Key: id, Pill: action.Text, PillTone: action.Tone, Note: Caution(item), NoteTone: show.ToneAttention, Check: show.Unchecked}
	switch row.Name, row.OldName = names(item.Path, item.From, item.Dir); {
	case choices.Takes(item):
		row.Check = show.Checked
	case item.Unavailable:
		row.Check, row.Pill, row.PillTone = show.NoCheck, words.T("Stays"), show.ToneNeutral
	case item.Conflict:
		row.Pill, row.PillTone = words.T("Conflict"), show.ToneAttention
	}
	return row
}

// FolderGone offers to look for a job's folder.
func FolderGone(locate func()) show.Sheet {
	title, text, _ := Problem(paths.ErrFolderGone)
	return confirm(title, text, words.T("Locate the folder…"), locate)
}

// NotPutBack names the files that a restore failed on. If again is given, they can be retried.
func NotPutBack(failed []checkpoint.Failure, again func()) show.Sheet {
	sheet := inform(words.N("%d file could not be put back", "%d files could not be put back", len(failed)),
		paragraphs(words.T("The others are back. If a file is open in another program, close it and try again."))...)
	for _, failure := range failed[:min(len(failed), 20)] {
		sheet.Text = append(sheet.Text, smallPrint(Line(failure.Path, Trouble(failure.Err)))...)
	}
	if again != nil {
		sheet.Right = append(sheet.Right, show.Action{Label: words.T("Try again"), Primary: true, Do: again})
	}
	return sheet
}
