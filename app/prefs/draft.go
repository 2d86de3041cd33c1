package prefs

import (
	"slices"
	"strings"

	"tickmark/app/message"
	"tickmark/app/present"
	"tickmark/app/ui"
)

// Draft is a message that is being written. It is stored as it changes, so that it survives a crash.
type Draft struct {
	store *Store
	job   string
	// text is drawn by the box that it is typed in.
	text        string
	attachments *ui.State[[]message.Attachment]
	// aside is an earlier draft, which is stored along with this one until it has its place back.
	aside message.Message
}

// NewDraft returns the empty draft of a job that has just begun.
func (s *Store) NewDraft(id string) *Draft { return s.draftOf(id, message.Message{}) }

// Draft reads the draft of a job or, given no id, of a new one. It waits on the disk.
func (s *Store) Draft(id string) *Draft {
	s.writer.finish()
	stored, _ := s.drafts.Get(id) // A job is worth opening without its draft.
	return s.draftOf(id, stored)
}

func (s *Store) draftOf(id string, m message.Message) *Draft {
	return &Draft{store: s, job: id, text: m.Text, attachments: ui.NewState(s.loop, m.Attachments)}
}

// Message returns what has been written and attached.
func (d *Draft) Message() message.Message {
	return message.Message{Text: d.text, Attachments: d.attachments.Get()}
}

// Displace puts a text in place of the draft, which comes back once that has been sent.
func (d *Draft) Displace(text string) {
	if d.aside.Empty() && d.text != text {
		d.aside = d.Message()
	}
	d.attachments.Set(nil)
	d.Write(text)
}

// Write replaces the text.
func (d *Draft) Write(text string) {
	d.text = text
	m := d.Message()
	if !d.aside.Empty() {
		m.Text, m.Attachments = strings.Trim(d.aside.Text+"\n\n"+text, "\n"), slices.Concat(d.aside.Attachments, m.Attachments)
	}
	d.store.writer.save("draft "+d.job, func() error { return d.store.drafts.Set(d.job, m) })
}

func (d *Draft) edit(change func([]message.Attachment) []message.Attachment) {
	d.attachments.Set(change(slices.Clone(d.attachments.Get())))
	d.Write(d.text)
}

// Attach adds files, each once.
func (d *Draft) Attach(paths ...string) {
	d.edit(func(all []message.Attachment) []message.Attachment {
		for _, path := range paths {
			if file := (message.Attachment{Name: present.Name(path), Path: path}); !slices.Contains(all, file) {
				all = append(all, file)
			}
		}
		return all
	})
}

// Paste attaches a long paste.
func (d *Draft) Paste(text string) { d.add(present.Pasted(text)) }

// PastePicture attaches a PNG.
func (d *Draft) PastePicture(png []byte) { d.add(present.PastedPicture(png)) }

func (d *Draft) add(pasted message.Attachment) {
	d.edit(func(all []message.Attachment) []message.Attachment { return append(all, pasted) })
}

// Detach removes an attachment.
func (d *Draft) Detach(index int) {
	d.edit(func(all []message.Attachment) []message.Attachment { return slices.Delete(all, index, index+1) })
}

// Sent takes a message that has gone out of the draft, and leaves what was typed meanwhile.
func (d *Draft) Sent(m message.Message) {
	d.text = strings.TrimPrefix(d.text, m.Text)
	d.edit(func(all []message.Attachment) []message.Attachment {
		return slices.DeleteFunc(all, func(file message.Attachment) bool { return slices.Contains(m.Attachments, file) })
	})
	if aside := d.aside; !aside.Empty() && d.Message().Empty() {
		d.aside = message.Message{}
		d.attachments.Set(aside.Attachments)
		d.Write(aside.Text)
	}
}
