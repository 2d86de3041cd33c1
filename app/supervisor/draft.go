package supervisor

import "encoding/json"

// storedDraft is part of the history format.
type storedDraft struct {
	Text        string             `json:"text"`
	Attachments []storedAttachment `json:"attachments,omitempty"`
}

type storedAttachment struct {
	Name string `json:"name"`
	Path string `json:"path,omitempty"`
	Text string `json:"text,omitempty"`
}

// SetDraft keeps a message that has not been sent, for a job or, with no id, for a new one.
func (s *Supervisor) SetDraft(id string, message Message) error {
	draft := storedDraft{Text: message.Text}
	for _, attachment := range message.Attachments {
		draft.Attachments = append(draft.Attachments, storedAttachment(attachment))
	}
	text, err := json.Marshal(draft)
	if err != nil {
		return err
	}
	return s.history.SetDraft(id, string(text))
}

// Draft returns what SetDraft kept.
func (s *Supervisor) Draft(id string) (Message, error) {
	text, err := s.history.Draft(id)
	if text == "" {
		return Message{}, err
	}
	var draft storedDraft
	err = json.Unmarshal([]byte(text), &draft)
	message := Message{Text: draft.Text}
	for _, attachment := range draft.Attachments {
		message.Attachments = append(message.Attachments, Attachment(attachment))
	}
	return message, err
}
