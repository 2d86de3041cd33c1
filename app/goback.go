package app

import (
	"cmp"
	"errors"
	"slices"

	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/widgets"
	"tickmark/widgets/feed"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// goingBack is the preview that comes before any file is put back.
type goingBack struct {
	page   *jobPage
	id     string
	job    *tracker.Job
	target supervisor.Target
	tasks  []tracker.Key
	// items is sorted by folder. Those that need a second look are in doubtful, which is listed first.
	items, doubtful []checkpoint.Item
	lines           grouped
	choices         supervisor.Choices
	uncertain       int
	feed            *feed.Feed
}

func (p *jobPage) previewGoingBack(target supervisor.Target) {
	a := p.app
	g := &goingBack{page: p, id: p.shown.job.ID, job: p.shown.view.Job, target: target}
	var preview supervisor.Preview
	again := p.whileShown(func() { p.previewGoingBack(target) })
	fetch(a, noResult(a.withJob(g.id, func(job *supervisor.Job) (err error) {
		preview, err = job.Preview(target)
		g.job = job.View().Job
		g.sort(preview)
		return err
	})), func(_ struct{}, err error) {
		switch {
		case p.opening != g.id:
			// Over another job, the preview would pass for that one's.
		case errors.Is(err, supervisor.ErrFolderGone):
			title, text, _ := phrase.Problem(err)
			a.confirm(title, text, words.T("Locate the folder…"), func() { p.locateFolder(again) })
		case err != nil:
			a.showProblem(err)
		case len(preview.Items) == 0:
			a.inform(words.T("There is nothing to put back"), paragraphs(words.T("The files are already as they were."))...)
		default:
			g.show()
		}
	})
}

func (g *goingBack) sort(preview supervisor.Preview) {
	for _, item := range preview.Items {
		if item.Uncertain && !item.Dir && (supervisor.Choices{}).Takes(item) {
			g.uncertain++
		}
		if phrase.Caution(item) != "" && !item.Uncertain || item.Conflict {
			g.doubtful = append(g.doubtful, item)
		} else {
			g.items = append(g.items, item)
		}
	}
	slices.SortStableFunc(g.items, func(a, b checkpoint.Item) int { return cmp.Compare(tracker.Parent(a.Path), tracker.Parent(b.Path)) })
	g.tasks, g.lines = preview.Tasks, group(len(g.items), func(i int) string { return g.items[i].Path })
}

func (g *goingBack) show() {
	g.choices = supervisor.Choices{Leave: map[string]bool{}, Overwrite: map[string]bool{}, Seen: slices.Concat(g.items, g.doubtful)}
	g.feed = feed.New()
	g.feed.OnCheck = g.choose
	g.feed.OnTap = func(row feed.Row) {
		if file, ok := row.(feed.File); ok && file.Check != feed.NoCheck {
			g.choose(row, file.Check != feed.Checked)
		}
	}
	g.refresh()
}

// choose ticks or unticks a row. Doubtful items have the lines below zero.
func (g *goingBack) choose(row feed.Row, on bool) {
	if line := lineOf(row); line < 0 {
		item := g.doubtful[^line]
		g.choices.Overwrite[item.Path], g.choices.Leave[item.Path] = on && item.Conflict, !on
	} else {
		for _, i := range g.lines.members(line) {
			g.choices.Leave[g.items[i].Path] = !on
		}
	}
	g.refresh()
}

func (g *goingBack) refresh() {
	a := g.page.app
	var r rows
	r.addRun(len(g.doubtful), func(i int) feed.Row {
		row := g.itemRow(g.doubtful[i], ^i)
		row.Name = g.doubtful[i].Path
		return row
	})
	if len(g.tasks) > 0 && g.target.Reach != tracker.Reversal {
		r.add(feed.Heading{Key: "tasks", Text: words.N("This takes back %d task", "This takes back %d tasks", len(g.tasks))})
		r.addRun(len(g.tasks), func(i int) feed.Row {
			return feed.Activity{Key: indexKey("task", i), Text: phrase.Owner(g.job, g.tasks[i])}
		})
		if len(g.lines) > 0 {
			r.add(feed.Heading{Key: "files", Text: words.T("Files")})
		}
	}
	r.addRun(len(g.lines), func(line int) feed.Row {
		members := g.lines.members(line)
		if g.lines[line] >= 0 {
			return g.itemRow(g.items[members[0]], line)
		}
		return feed.Folder{
			Key: indexKey("folder", line), Name: tracker.Parent(g.items[members[0]].Path), Count: len(members),
			Check: checkOf(members, func(i int) bool { return g.choices.Takes(g.items[i]) }),
		}
	})
	g.feed.Set(r.count, r.row)

	confirm := a.closing(words.T("Go back"), g.run)
	confirm.Disabled = !slices.ContainsFunc(g.items, g.choices.Takes) && !slices.ContainsFunc(g.doubtful, g.choices.Takes)
	value := widgets.SheetValue{
		Title: g.title(), List: g.feed, Wide: true, Text: g.explanation(),
		Right: []widgets.Action{a.closing(words.T("Cancel"), nil), confirm},
	}
	if a.sheet.value = func() widgets.SheetValue { return value }; a.sheet.view.IsOpen() {
		a.sheet.draw()
	} else {
		a.sheet.show(value)
	}
}

func (g *goingBack) title() string {
	switch g.target.Reach {
	case tracker.BeforeTask:
		return words.T("Go back to before “%s”?", phrase.Owner(g.job, g.target.Task))
	case tracker.WholeJob:
		return words.T("Undo the whole job?")
	case tracker.Reversal:
		return words.T("Undo going back?")
	}
	return words.T("Put these files back as they were?")
}

func (g *goingBack) explanation() []widgets.Paragraph {
	var stops string
	if g.job.Running() {
		stops = words.T("Claude is stopped first.")
	}
	text := paragraphs(words.Sentences(stops, words.T("Only what this job changed is touched. The present state is saved first, so you can undo this too.")))
	if g.uncertain > 0 {
		text = append(text, paragraphs(words.N(
			"%d file changed while a program ran. If that was you, untick it.",
			"%d files changed while a program ran. Untick any that you changed yourself.", g.uncertain))...)
	}
	if g.target.Reach == tracker.WholeJob {
		text = append(text, smallPrint(phrase.Untracked(&g.job.All)...)...)
	}
	return text
}

func (g *goingBack) itemRow(item checkpoint.Item, line int) feed.File {
	action := phrase.Action(item)
	row := feed.File{
		Key: indexKey("item", line), Pill: action.Text, PillTone: action.Tone, Note: phrase.Caution(item), NoteTone: look.ToneAttention,
		Check: checkOf([]int{0}, func(int) bool { return g.choices.Takes(item) }),
	}
	row.Name, row.OldName = names(item.Path, item.From, item.Dir)
	if item.Unavailable {
		row.Check, row.Pill, row.PillTone = feed.NoCheck, words.T("Stays"), look.ToneNeutral
	} else if item.Conflict && row.Check == feed.Unchecked {
		row.Pill, row.PillTone = words.T("Conflict"), look.ToneAttention
	}
	return row
}

func (g *goingBack) run() {
	p := g.page
	p.side.files.chosen = nil
	previewAgain := p.whileShown(func() { p.previewGoingBack(g.target) })
	p.restore(g.id, func(job *supervisor.Job) (supervisor.Restored, error) {
		restored, err := job.GoBack(g.target, g.choices)
		if errors.Is(err, supervisor.ErrOutdated) {
			p.app.dispatch(previewAgain)
			return restored, nil
		}
		return restored, err
	}, g.run)
}
