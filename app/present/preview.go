package present

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/tracker/undo"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// The kinds of row in a preview. The verb of a button in a KindScope is the index of its scope.
const (
	KindScope, KindAnswer, KindGroup show.Kind = "scope", "answer", "group"

	kindItem show.Kind = "item"
)

// Preview is the sheet that comes before any file is put back.
type Preview struct {
	Target tracker.Target
	// Scopes holds the targets that the person can choose between, or nothing if there is no choice.
	Scopes []tracker.Target

	job    *tracker.Job
	plan   undo.Plan
	groups []Group
	notes  []string
}

// Reviewed is what the person has done to a preview.
type Reviewed struct {
	undo.Choices
	// Listed holds the groups whose files are shown.
	Listed map[int]bool
	// Pictures are those of the preview's Pictured, as far as they have been read.
	Pictures [6]image.Image
}

// NewPreview sorts a plan, which may be long, for showing.
func NewPreview(job *tracker.Job, target tracker.Target, scopes []tracker.Target, plan undo.Plan) *Preview {
	if scopes == nil {
		scopes = scopesOf(job, target)
	}
	p := &Preview{Target: target, Scopes: scopes, job: job, plan: plan, groups: Groups(plan.Items)}
	p.notes = p.smallPrint()
	return p
}

// scopesOf returns the narrower and the wider way to undo something, if they differ.
func scopesOf(job *tracker.Job, target tracker.Target) []tracker.Target {
	narrow, wide := target, target
	switch target.Reach {
	case tracker.OneTask, tracker.BeforeTask:
		narrow.Reach, wide.Reach = tracker.OneTask, tracker.BeforeTask
		if job.Task(target.Task) == nil || len(job.TasksFrom(target.Task)) < 2 && job.Receipt(target.Task).LastStep >= job.LastWork() {
			return nil
		}
	case tracker.OneRequest, tracker.BeforeRequest:
		narrow.Reach, wide.Reach = tracker.OneRequest, tracker.BeforeRequest
		if target.Request == len(job.Requests) {
			return nil
		}
	case tracker.WholeJob:
		if narrow = (tracker.Target{Reach: tracker.OneRequest, Request: len(job.Requests)}); narrow.Request < 2 {
			return nil
		}
	default:
		return nil
	}
	if !job.CanUndo(narrow) || !job.CanUndo(wide) {
		return nil
	}
	return []tracker.Target{narrow, wide}
}

// Items returns the items that a row stands for.
func (p *Preview) Items(id show.ID) []checkpoint.Item {
	if id.Kind == KindGroup {
		return p.groups[id.Index].Items
	}
	at, _ := slices.BinarySearchFunc(p.plan.Items, id.Name, func(item checkpoint.Item, path string) int { return strings.Compare(item.Path, path) })
	return p.plan.Items[at : at+1]
}

// pictured returns the last group, if it is of photos that are taken back.
func (p *Preview) pictured() (Group, bool) {
	if len(p.groups) == 0 {
		return Group{}, false
	}
	last := p.groups[len(p.groups)-1]
	return last, last.photos && last.plain()
}

// Pictured returns the photos that the sheet shows.
func (p *Preview) Pictured() []checkpoint.Item {
	if group, ok := p.pictured(); ok {
		return group.Items[:min(len(group.Items), len(Reviewed{}.Pictures))]
	}
	return nil
}

// Sheet returns what the sheet shows.
func (p *Preview) Sheet(reviewed Reviewed, now time.Time, run func()) show.Sheet {
	nothing := words.T("The files are already as they were.")
	if len(p.groups)+len(p.Scopes) == 0 {
		return inform(words.T("There is nothing to put back"), paragraphs(nothing)...)
	}
	r, answered, takes := &show.Rows{}, true, false
	if p.Scopes != nil {
		r.Add(p.scopeRow())
	}
	if len(p.groups) == 0 {
		r.AddNotes("nothing", nothing)
	}
	for i, group := range p.groups {
		check := show.NoCheck
		for n := 0; n < len(group.Items) && check != show.Mixed; n++ {
			check = checkWith(check, reviewed.Takes(group.Items[n]))
		}
		p.addGroup(r, i, check, reviewed, now)
		takes = takes || check != show.Unchecked
		answered = answered && (!group.doubted || reviewed.Doubted != undo.Unanswered)
	}
	r.AddNotes("notes", p.notes...)
	title, label := p.labels()
	return show.Sheet{Title: title, List: r, Wide: true, Right: []show.Action{
		{Label: words.T("Keep as it is")}, {Label: label, Primary: true, Disabled: !takes || !answered, Do: run},
	}}
}

func (p *Preview) scopeRow() show.ActionsRow {
	var chips []show.RowAction
	for i, scope := range p.Scopes {
		var label string
		switch later := len(p.job.TasksFrom(scope.Task)) - 1; {
		case scope.Reach == tracker.OneTask:
			label = words.T("Only this task")
		case scope.Reach == tracker.BeforeTask && later > 0:
			label = words.T("This task and the %d after it", later)
		case scope.Reach == tracker.BeforeTask:
			label = words.T("This task and all after it")
		case scope.Reach == tracker.BeforeRequest:
			label = words.T("This request and the %d after it", len(p.job.Requests)-scope.Request)
		case scope.Reach == tracker.WholeJob:
			label = words.T("The whole job")
		case scope.Request == len(p.job.Requests):
			label = words.T("Only the last request")
		default:
			label = words.T("Only this request")
		}
		chips = append(chips, show.RowAction{Verb: show.Verb(i), Label: label, On: scope.Reach == p.Target.Reach})
	}
	return actionsRow(KindScope, chips...)
}

func (p *Preview) addGroup(r *show.Rows, index int, check show.Check, reviewed Reviewed, now time.Time) {
	group := p.groups[index]
	row := show.GroupRow{Key: KindGroup.At(index), Check: check, Title: group.Total(check == show.Checked), Detail: group.detail(p.job)}
	if !group.plain() {
		row.Tone = show.ToneAttention
	}
	if len(group.Items) > 1 || group.Items[0].From != "" {
		if row.Action.Label = words.T("Show"); reviewed.Listed[index] {
			row.Action.Label = words.T("Hide")
		}
	}
	if group.doubted {
		row.Title = group.Question(p.job, now)
	}
	if group.doubted || group.Items[0].Unavailable {
		row.Check = show.NoCheck
	}
	if r.Add(row); group.doubted {
		r.Add(actionsRow(KindAnswer,
			show.RowAction{Verb: show.Verb(undo.Mine), Label: words.T("Yes, keep my changes"), On: reviewed.Doubted == undo.Mine},
			show.RowAction{Verb: show.Verb(undo.NotMine), Label: words.T("No, undo them too"), On: reviewed.Doubted == undo.NotMine}))
	}
	if _, pictured := p.pictured(); reviewed.Listed[index] {
		r.AddRun(len(group.Items), func(i int) show.Row { return itemRow(group.Items[i], reviewed.Choices) })
	} else if pictured && index == len(p.groups)-1 {
		strip := show.StripRow{Key: show.ID{Kind: "pictures"}, Pictures: reviewed.Pictures, Count: len(group.Items)}
		if more := strip.Count - len(strip.Pictures); more > 0 {
			strip.More = fmt.Sprint("+", more)
		}
		r.Add(strip)
	}
}

func itemRow(item checkpoint.Item, choices undo.Choices) show.FileRow {
	row := show.FileRow{Key: show.ID{Kind: kindItem, Name: item.Path}, Name: itemName(item), OldName: item.From, Check: show.Unchecked}
	if item.Unavailable {
		row.Check = show.NoCheck
	} else if choices.Takes(item) {
		row.Check = show.Checked
	}
	return row
}

// labels returns the title, and the label of the button that goes ahead.
func (p *Preview) labels() (title, label string) {
	target, tasks := p.Target, len(p.plan.Tasks)
	switch target.Reach {
	case tracker.OneTask, tracker.BeforeTask:
		if title, label = words.T("Undo “%s”?", Owner(p.job, target.Task)), words.T("Undo this task"); tasks > 1 {
			label = words.T("Undo %d tasks", tasks)
		} else if p.job.Task(target.Task) == nil {
			label = words.T("Undo this work")
		}
		return title, label
	case tracker.OneRequest:
		return words.T("Undo “%s”?", requestName(p.job, target.Request)), words.T("Undo this request")
	case tracker.BeforeRequest:
		return words.T("Undo “%s”?", requestName(p.job, target.Request)), words.T("Undo %d requests", len(p.job.Requests)-target.Request+1)
	case tracker.WholeJob:
		return words.T("Undo the whole job?"), words.T("Undo the job")
	case tracker.Reversal:
		return words.T("Reverse the last undo?"), words.T("Reverse it")
	}
	if !slices.ContainsFunc(p.plan.Items, func(item checkpoint.Item) bool { return item.Action != checkpoint.Remove }) {
		return words.T("Remove what Claude made?"), words.T("Remove it")
	} else if len(target.Paths) == 1 {
		return words.T("Bring back “%s”?", Name(target.Paths[0])), words.T("Bring it back")
	}
	return words.T("Bring back the files as they were?"), words.T("Bring them back")
}

func (p *Preview) smallPrint() []string {
	notes := PlanNotes(p.job, p.Target, p.plan)
	var stops, bin string
	if p.job.Running() {
		stops = words.T("Claude is stopped first.")
	}
	if slices.ContainsFunc(p.groups, func(group Group) bool { return group.loses }) {
		bin = words.T("What is removed or replaced goes to the Bin, unless Claude is known to have made it.")
	}
	if p.Target.Reach == tracker.Reversal {
		return append(notes, words.Sentences(stops, bin))
	}
	return append(notes, words.Sentences(stops, bin, words.T("You can reverse this afterwards.")))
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
