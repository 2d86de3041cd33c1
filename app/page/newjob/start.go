package newjob

import (
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/app/ui"
	"tickmark/tracker/paths"
)

func (p *Page) start() {
	if p.state.Get().starting {
		return
	}
	p.Draft.Write(p.View.Prompt.Text())
	folders, m := p.state.Get().Folders, p.Draft.Message()
	p.launch(folders, m, func(started bool) {
		if p.state.Update(func(s *state) { s.starting = false }); !started {
			return
		}
		p.Draft.Sent(m)
		p.View.Prompt.SetText(p.Draft.Message().Text)
		if p.state.Get().Folder == folders.Folder {
			// The next job's folder is chosen afresh, so that none is worked in by oversight.
			p.choose(paths.Folders{})
			p.UseDefaults()
		}
	})
	p.state.Update(func(s *state) { s.starting = true })
}

// StartAtOnce starts the job of a command line. If it cannot start, its request is shown in place of
// the draft, which must neither go along with it nor be lost.
func (p *Page) StartAtOnce(folder, prompt string) {
	folders := paths.Folders{Folder: folder}
	p.launch(folders, message.Message{Text: prompt}, func(started bool) {
		if started {
			return
		}
		p.Draft.Displace(prompt)
		p.Next.Prepare(folders)
		p.state.Update(func(s *state) { s.Folders = folders })
		p.View.Prompt.SetText(prompt)
	})
}

func (p *Page) launch(folders paths.Folders, m message.Message, then func(started bool)) {
	description := job.Description{Folder: folders.Folder, More: folders.More, Options: p.options().Options, Message: m}
	ui.Fetch(p.Loop, func() (*job.Job, error) { return p.Jobs.Start(description) }, func(started *job.Job, err error) {
		if err != nil {
			p.Refused(err, p.start)
		} else {
			p.Started(started)
		}
		then(err == nil)
	})
	p.dismiss()
}
