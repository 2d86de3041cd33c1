package backend

import (
	"encoding/json"

	"tickmark/app/message"
	"tickmark/tracker/history"
)

// Drafts keeps the messages that have not been sent, by the id of their job. That of a new job is empty.
type Drafts struct{ choices history.Choices }

// Set stores a draft.
func (d Drafts) Set(id string, m message.Message) error {
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return d.choices.SetDraft(id, string(text))
}

// Get returns what Set stored.
func (d Drafts) Get(id string) (m message.Message, err error) {
	text, err := d.choices.Draft(id)
	if text != "" {
		err = json.Unmarshal([]byte(text), &m)
	}
	return m, err
}
