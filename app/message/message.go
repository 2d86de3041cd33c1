// Package message holds what is said to Claude: the person's messages with their attachments, and
// Tickmark's own notes.
package message

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"uuid"

	"github.com/natefinch/atomic"

	"tickmark/tracker"
)

// MaxAttachment is the size of the largest file that can be attached, in bytes.
const MaxAttachment = 500 << 20

// What can be wrong with a message.
var (
	ErrEmpty         = errors.New("the message is empty")
	ErrTooBig        = errors.New("it is too big to attach")
	ErrNotAttachable = errors.New("it is not a file")
)

// AttachmentError says which file could not be attached.
type AttachmentError struct {
	Name string
	Err  error
}

func (e *AttachmentError) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *AttachmentError) Unwrap() error { return e.Err }

// Attachment is a file or, if Path is empty, a long paste or a pasted picture.
type Attachment struct {
	Name   string `json:"name"`
	Path   string `json:"path,omitempty"`
	Text   string `json:"text,omitempty"`
	Base64 string `json:"base64,omitempty"`
}

// Message is what the person sends. For a request to skip or add a task, Text is only how the
// conversation shows it. The JSON names are those of a draft in the history format.
type Message struct {
	Text        string       `json:"text"`
	Attachments []Attachment `json:"attachments,omitempty"`
	Skip        tracker.Key  `json:"-"`
	Add         string       `json:"-"`
	// Unattended is set if it is sent at a set time.
	Unattended bool `json:"-"`
}

// Empty reports whether there is nothing to send.
func (m Message) Empty() bool { return strings.TrimSpace(m.Text) == "" && len(m.Attachments) == 0 }

// Title returns the first sentence of a message, cut at a word if it is long.
func (m Message) Title() string {
	const most = 70
	text, _, _ := strings.Cut(strings.TrimSpace(m.Text), "\n")
	if text == "" {
		return m.Attachments[0].Name
	}
	for _, end := range []string{". ", "。"} {
		if first, _, _ := strings.Cut(text, end); len(first) > 15 {
			text = first
		}
	}
	title := []rune(strings.TrimRight(strings.Join(strings.Fields(text), " "), ".:"))
	if len(title) <= most {
		return cmp.Or(string(title), text)
	}
	text = string(title[:most])
	if space := strings.LastIndexByte(text, ' '); space > len(text)/2 {
		text = strings.TrimRight(text[:space], ",;:")
	}
	return text + "…"
}

// Accept copies a message's attachments to where Claude may read them, so that the originals are
// neither needed later nor within its reach.
func (m Message) Accept(attachments string) (tracker.Sent, error) {
	sent := tracker.Sent{ID: uuid.NewV4().String(), Text: strings.TrimSpace(m.Text), Skip: m.Skip, Add: m.Add, Unattended: m.Unattended}
	dir := filepath.Join(attachments, sent.ID[:8])
	for i, attachment := range m.Attachments {
		path := filepath.Join(dir, fmt.Sprint(i+1), filepath.Base(attachment.Name))
		if err := attachment.copyTo(path); err != nil {
			_ = os.RemoveAll(dir)
			return tracker.Sent{}, &AttachmentError{Name: attachment.Name, Err: err}
		}
		sent.Attachments = append(sent.Attachments, path)
	}
	return sent, nil
}

// Discard removes the copies that Accept made for a message which was not sent.
func Discard(sent tracker.Sent) {
	if len(sent.Attachments) > 0 {
		_ = os.RemoveAll(filepath.Dir(filepath.Dir(sent.Attachments[0]))) // They go with the job at the latest.
	}
}

func (a Attachment) copyTo(path string) error {
	var source io.Reader = strings.NewReader(a.Text)
	if a.Base64 != "" {
		source = base64.NewDecoder(base64.StdEncoding, strings.NewReader(a.Base64))
	}
	if a.Path != "" {
		switch info, err := os.Stat(a.Path); {
		case err != nil:
			return err
		case !info.Mode().IsRegular():
			return ErrNotAttachable
		case info.Size() > MaxAttachment:
			return ErrTooBig
		}
		file, err := os.Open(a.Path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, source)
}
