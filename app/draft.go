package app

import (
	"slices"
	"strings"

	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/widgets/words"
)

// draft is a message that is being written. It is stored as it changes, so that it survives a crash.
type draft struct {
	app *App
	// job is empty for the request of a new job.
	job     string
	message supervisor.Message
	// sending is set while the message is on its way, so that it goes once.
	sending bool
}

func (d *draft) write(text string) {
	d.message.Text = text
	d.save()
}

func (d *draft) attach(paths ...string) {
	for _, path := range paths {
		if file := (supervisor.Attachment{Name: phrase.Name(path), Path: path}); !slices.Contains(d.message.Attachments, file) {
			d.message.Attachments = append(d.message.Attachments, file)
		}
	}
	d.save()
}

func (d *draft) paste(text string) {
	d.message.Attachments = append(d.message.Attachments, supervisor.Attachment{Name: words.T("Pasted text") + ".txt", Text: text})
	d.save()
	d.app.draw()
}

func (d *draft) detach(index int) {
	d.message.Attachments = slices.Delete(slices.Clone(d.message.Attachments), index, index+1)
	d.save()
	d.app.draw()
}

// sent takes a message that has gone out of the draft, and leaves what was typed meanwhile.
func (d *draft) sent(message supervisor.Message) {
	d.message.Text = strings.TrimPrefix(d.message.Text, message.Text)
	d.message.Attachments = slices.DeleteFunc(slices.Clone(d.message.Attachments), func(file supervisor.Attachment) bool {
		return slices.Contains(message.Attachments, file)
	})
	d.save()
}

func (d *draft) names() []string {
	var names []string
	for _, file := range d.message.Attachments {
		names = append(names, file.Name)
	}
	return names
}

func (d *draft) save() {
	a, job, message := d.app, d.job, d.message
	a.saver.save("draft "+job, func() error { return a.sup.SetDraft(job, message) })
}
