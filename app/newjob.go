package app

import (
	"errors"
	"slices"
	"strings"
	"time"

	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/words"
)

// newJobPage is where a job is described and started.
type newJobPage struct {
	app    *App
	view   *widgets.NewJob
	notice *widgets.Notice

	draft draft
	// aside is the draft that the request of a command line has taken the place of.
	aside   supervisor.Message
	folder  string
	options tracker.Options
	// problem is why the last Start came to nothing.
	problem error
	// crash is set until the person has seen that the last run crashed.
	crash  bool
	warmed time.Time
}

func (p *newJobPage) build(a *App) {
	p.app, p.draft.app, p.view, p.notice = a, a, widgets.NewNewJob(), widgets.NewNotice()
	p.view.Prompt.SetText(p.draft.message.Text)
	p.view.Prompt.OnChanged, p.view.Prompt.OnLongPaste = p.typed, p.draft.paste
	p.view.OnStart = p.start
	p.view.OnChooseFolder = p.pickFolder
	p.view.OnAttach = func() { a.pickAttachments(p.draft.attach) }
	p.view.OnRemoveAttachment = p.draft.detach
}

func (p *newJobPage) typed(text string) {
	p.draft.write(text)
	if time.Since(p.warmed) > 10*time.Second {
		p.warm()
	}
	if errors.Is(p.problem, supervisor.ErrEmpty) {
		p.dismiss()
	}
}

func (p *newJobPage) suggest(text string) {
	if typed := strings.TrimSpace(p.draft.message.Text); typed != "" && !slices.Contains(starterPrompts(), typed) {
		text = typed + "\n" + text
	}
	p.view.Prompt.SetText(text)
	p.view.Prompt.Focus()
	p.typed(text)
}

func starterPrompts() []string {
	return []string{
		words.T("Look through this folder and explain in plain words what is in it. Do not change anything."),
		words.T("Tidy this folder: give the files clear names and sort them into subfolders. Do not delete anything."),
	}
}

// warm has Claude Code started while the person types.
func (p *newJobPage) warm() {
	if p.folder != "" {
		p.warmed = time.Now()
		p.app.sup.Warm(p.folder, p.options)
	}
}

func (p *newJobPage) start() {
	if p.draft.sending {
		return
	}
	p.draft.message.Text, p.draft.sending = p.view.Prompt.Text(), true
	folder, message := p.folder, p.draft.message
	p.launch(folder, message, func(started bool) {
		if p.draft.sending = false; !started {
			return
		}
		if p.draft.sent(message); !p.aside.Empty() && p.draft.message.Empty() {
			p.draft.message, p.aside = p.aside, supervisor.Message{}
			p.draft.save()
		}
		p.view.Prompt.SetText(p.draft.message.Text)
		if p.folder == folder {
			// The next job's folder is chosen afresh, so that none is worked in by oversight.
			p.folder, p.options = "", p.app.prefs.Options
			p.app.sup.Prepare("")
		}
	})
}

// startAtOnce starts the job of a command line. If it cannot start, its request is shown in place of
// the draft, which must neither go along with it nor be lost.
func (p *newJobPage) startAtOnce(folder, prompt string) {
	message := supervisor.Message{Text: prompt}
	p.launch(folder, message, func(started bool) {
		if started {
			return
		}
		if p.aside.Empty() && p.draft.message.Text != prompt {
			p.aside = p.draft.message
		}
		if p.folder, p.draft.message = folder, message; p.aside.Empty() {
			p.draft.save()
		}
		p.app.sup.Prepare(folder)
		p.view.Prompt.SetText(prompt)
	})
}

// launch starts a job and turns to it, unless the person has turned to another meanwhile.
func (p *newJobPage) launch(folder string, message supervisor.Message, then func(started bool)) {
	a, options := p.app, p.options
	p.problem = nil
	fetch(a, func() (*supervisor.Job, error) { return a.sup.Start(folder, options, message) }, func(job *supervisor.Job, err error) {
		p.problem = err
		if then(err == nil); err != nil {
			return
		}
		a.sidebar.clearSearch()
		if a.job.shown == nil && a.job.opening == "" {
			a.job.showJob(job, supervisor.Message{})
		} else {
			job.Release()
		}
	})
	a.draw()
}

func (p *newJobPage) dismiss() {
	p.problem = nil
	p.app.draw()
}

func (p *newJobPage) choices() optionChoices {
	return p.app.optionChoices(p.options, func(options tracker.Options) {
		p.options = options
		p.warm()
	})
}

func (p *newJobPage) draw() {
	choices := p.choices()
	more := widgets.Choice{Label: words.T("More"), Options: []string{words.T("Model and effort…")}, Selected: -1, OnChosen: func(int) {
		p.app.showOptions(words.T("Claude Code lists its models once a folder is chosen."), p.choices)
	}}
	prompts := starterPrompts()
	p.view.Set(widgets.NewJobValue{
		Attachments: p.draft.names(), Folder: p.folderCard(), Starting: p.draft.sending,
		Choices: []widgets.Choice{choices.mode, choices.limit, more},
		Starters: []widgets.Action{
			{Label: words.T("Explain this folder"), Do: func() { p.suggest(prompts[0]) }},
			{Label: words.T("Tidy and rename files"), Do: func() { p.suggest(prompts[1]) }},
			{Label: words.T("Watch a sample job"), Do: p.app.watchSample},
		},
	})
	if notice, ok := p.card(); ok {
		p.notice.Set(notice)
		p.view.SetCard(p.notice)
	} else {
		p.view.SetCard(nil)
	}
}

func (p *newJobPage) card() (widgets.NoticeValue, bool) {
	a := p.app
	if notice, ok := a.setup.card(a); ok {
		return notice, true
	}
	if p.problem != nil {
		return a.obstacleCard(p.problem, obstacle{retry: p.start, dismiss: p.dismiss, locate: p.pickFolder, locateLabel: words.T("Choose folder…")}), true
	}
	if notice, ok := a.readinessCard(); ok {
		return notice, true
	}
	if p.crash {
		return a.crashCard(func() { p.crash = false; a.draw() }), true
	}
	return widgets.NoticeValue{}, false
}
