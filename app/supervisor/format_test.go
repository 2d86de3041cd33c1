package supervisor_test

import (
	"errors"
	"os"
	"runtime"
	"testing"

	"tickmark/app/message"
	"tickmark/app/schedule"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/tracker/undo"
)

// The data folder in testdata is of format 1. It stays as it is, for every later version to open.
func TestADataFolderOfFormat1OpensWholeAndRestores(t *testing.T) {
	untouched := files{"count.sh": "true\n", "menú.txt": "pan"}
	s := newStory(t, untouched, func(s *story) {
		s.must(os.CopyFS(s.config.Data, os.DirFS("testdata/format-1")))
		s.save(files{"index.txt": "an index\n", "diary.txt": "notes\r\n", "prices.txt": "new\n"})
		s.must(os.Chmod(s.path("index.txt"), 0o644))
	})
	s.must(s.app.Jobs.LoadJobs())
	s.reopen(s.app.Jobs.Jobs().Earlier[0].ID)
	view := s.job.View()
	s.equal("the job", []any{view.Title, view.Outcome, view.Counts, view.Closing, view.Options.Limits.Turns, view.Task(2).Subject},
		[]any{"Tidy the folder", tracker.Done, tracker.Counts{Done: 2, Total: 2}, "All tidy.", 25, "デザートを片付ける"})
	s.equal("files in the receipts", []int{len(s.receipt(1).Net().Files), len(s.receipt(2).Net().Files)}, []int{1, 3})

	found, err := s.app.Jobs.Search("片付")
	s.must(err)
	s.equal("found", found, map[string]bool{s.job.ID: true})
	draft, err := s.app.Drafts.Get(s.job.ID)
	s.must(err)
	s.equal("the draft", draft, message.Message{Text: "And then", Attachments: []message.Attachment{{Name: "Pasted text.txt", Text: "a paste"}}})
	rules, err := s.app.Choices.Rules()
	s.must(err)
	s.equal("the rule", []any{rules[0].Value, rules[0].Scripts}, []any{"sh count.sh", []string{"count.sh"}})
	trusts, err := s.app.Choices.Trusts()
	s.must(err)
	s.equal("trusted", trusts[0].Trusted, true)

	s.must(s.job.Relocate(s.Folder))
	// Windows cannot give the files the permissions that the job left them with.
	choices := undo.Choices{Overwrite: map[string]bool{}}
	for _, name := range []string{"index.txt", "notes.txt", "diary.txt", "prices.txt"} {
		choices.Overwrite[name] = runtime.GOOS == "windows"
	}
	_, err = s.job.GoBack(tracker.Target{Reach: tracker.WholeJob}, choices)
	s.must(err)
	s.holds(files{"count.sh": "true\n", "menú.txt": "pan", "photos/cake.jpg": "cake", "notes.txt": "notes\r\n", "prices.txt": "old\n"})
}

// So does that of format 2. Its job had two folders to change, and met a usage limit.
func TestADataFolderOfFormat2OpensWholeAndRestores(t *testing.T) {
	s := newStory(t, files{"scan.txt": "scan", "prices.txt": "new\n"}, func(s *story) { s.must(os.CopyFS(s.config.Data, os.DirFS("testdata/format-2"))) })
	s.must(errors.Join(s.app.Jobs.LoadJobs(), s.app.Saved.Load(schedule.Wording{})))
	saved, listed := s.app.Saved.List()[0], s.app.Jobs.Jobs().Earlier[0]
	s.equal("the saved job", []any{saved.Name, saved.When, saved.Options.Off, len(saved.Folders.More)},
		[]any{"Filing", history.When{Every: history.Monthly, Day: 31, Minute: 9 * 60}, []string{"calendar"}, 2})
	s.equal("what its run wants", listed.Wants, tracker.Wants{What: tracker.WantsUsage, Resets: 4_102_444_800_000, CarriesOn: true})
	instructions, err := s.app.Choices.Instructions("")
	s.must(err)
	s.equal("the instructions", instructions, "Amounts are in pounds.")
	s.reopen(listed.ID)
	s.equal("the run", []any{s.job.View().Saved, s.job.View().Counts}, []any{saved.ID, tracker.Counts{Done: 2, Total: 3}})
	s.lists(s.job.View().All, "moved ↗ Inbox/scan.txt scan.txt", "changed prices.txt")

	inbox := s.beside(s.NewFolder("Post"))
	s.must(errors.Join(s.job.Relocate(s.Folder), s.job.Relocate(inbox.Folder)))
	// The files' permissions are not those that the job left them with.
	_, err = s.job.GoBack(wholeJob, undo.Choices{Overwrite: map[string]bool{"↗ Inbox/scan.txt": true, "prices.txt": true}})
	s.must(err)
	s.holds(files{"prices.txt": "old\n"})
	inbox.holds(files{"scan.txt": "scan"})
}
