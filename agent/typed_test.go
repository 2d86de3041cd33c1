package agent

import "testing"

func TestNotesAreNotWhatThePersonTyped(t *testing.T) {
	for message, want := range map[string]string{
		"<ide_opened_file>a.txt is open.</ide_opened_file>\nPlan the beds":                                             "Plan the beds",
		"<system-reminder>Be brief.</system-reminder>\n<ide_selection>x</ide_selection>Plan":                           "Plan",
		"Plan the beds\n<system-reminder>Be brief.</system-reminder>":                                                  "Plan the beds",
		"<command-message>plan</command-message>\n<command-name>/plan</command-name><command-args>beds</command-args>": "/plan beds",
		"<command-name>/clear</command-name>\n<command-message>clear</command-message>":                                "",
		"<task-notification>done</task-notification>\nRead the output.":                                                "",
		"[Request interrupted by user]":                                                                                "",
		"<b>Bold</b> is wrong here":                                                                                    "<b>Bold</b> is wrong here",
		"Fix this:\n<my-card>a</my-card>\nThanks":                                                                      "Fix this:\n<my-card>a</my-card>\nThanks",
	} {
		if got := typedByPerson(message); got != want {
			t.Errorf("%q gave %q, want %q", message, got, want)
		}
	}
}
