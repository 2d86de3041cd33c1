package apptest_test

import (
	"testing"

	"tickmark/app/apptest"
)

func TestAChangeThatMayBeThePersonsNeedsTheirAnswer(t *testing.T) {
	for answer, want := range map[string]string{"Yes, keep my changes": "2\n", "No, undo them too": "1"} {
		t.Run(answer, func(t *testing.T) {
			s := apptest.NewStory(t, script{"Sum": {do(shell("echo 2 > sums.csv; echo new > new.txt", "Add up"))}})
			s.Put(files{"sums.csv": "1"})
			s.Setenv("TICKMARK_NO_FENCE", "1")
			s.Open()
			s.App.SetInFront(false)
			s.ChooseFolder(s.Folder)
			s.Start("Sum")
			s.Click("Undo the job…")
			s.See("Did you change this file yourself while a program ran, today at ", "1 file is removed")
			s.Click("Undo the job")
			s.Click(answer)
			s.Holds(files{"sums.csv": "2\n", "new.txt": "new\n"})
			s.Click("Undo the job")
			s.See("This job is undone")
			s.Holds(files{"sums.csv": want})
		})
	}
}

func TestARequestIsUndoneFromTheConversation(t *testing.T) {
	s := apptest.Begin(t, script{"First": {do(write("a.txt", "a")), do(say("One."))}, "Second": {do(write("b.txt", "b")), do(say("Two."))}})
	s.Start("First")
	s.See("One.", "Claude has finished")
	s.Send("Second")
	s.See("Two.", "Claude has finished")
	s.Click("Conversation")
	s.Click("Undo…")
	s.See("Undo “First”?", "This request and the 1 after it")
	s.Click("Undo this request")
	s.See("You undid “First”", "Partly undone: 1 of 2 taken back")
	s.Holds(files{"b.txt": "b"})
}

func TestAPreviewThatIsLateLeavesAnotherSheetAlone(t *testing.T) {
	s := tidy(t)
	s.Click("Undo the job…")
	s.Menu("Rename…")
	s.See("Rename this job")
	s.Click("Cancel")
	s.Click("Undo the job…")
	s.See("Undo the whole job?")
}
