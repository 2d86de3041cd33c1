package newjob

import (
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/app/supervisor"
	"tickmark/app/ui"
)

func (p *Page) start() {
	if p.state.Get().starting {
		return
	}
	p.Draft.Write(p.View.Prompt.Text())
	folder, m := p.state.Get().folder, p.Draft.Message()
	p.launch(folder, m, func(started bool) {
		if p.state.Update(func(s *state) { s.starting = false }); !started {
			return
		}
		p.Draft.Sent(m)
		p.View.Prompt.SetText(p.Draft.Message().Text)
		if p.state.Get().folder == folder {
			// The next job's folder is chosen afresh, so that none is worked in by oversight.
			p.Choose("")
			p.UseDefaults()
		}
	})
	p.state.Update(func(s *state) { s.starting = true })
}

// StartAtOnce starts the job of a command line. If it cannot start, its request is shown in place of
// the draft, which must neither go along with it nor be lost.
func (p *Page) StartAtOnce(folder, prompt string) {
	p.launch(folder, message.Message{Text: prompt}, func(started bool) {
		if started {
			return
		}
		p.Draft.Displace(prompt)
		p.Next.Prepare(folder)
		p.state.Update(func(s *state) { s.folder = folder })
		p.View.Prompt.SetText(prompt)
	})
}

func (p *Page) launch(folder string, m message.Message, then func(started bool)) {
	description := supervisor.Description{Folder: folder, Options: p.options().Options, Message: m}
	ui.Fetch(p.Loop, func() (*job.Job, error) { return p.Jobs.Start(description) }, func(started *job.Job, err error) {
		if err != nil {
			p.state.Update(func(s *state) { s.problem = err })
		} else {
			p.Started(started)
		}
		then(err == nil)
	})
	p.dismiss()
}
