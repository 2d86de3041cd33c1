package supervisor_test

import (
	"os"
	"testing"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/undo"
)

// sorted is a job that deletes three copies, sorts the rest and writes an index.
func sorted(t *testing.T) *story {
	s := newStory(t, files{"a.jpg": "A", "b.jpg": "B", "a 2.jpg": "A", "a 3.jpg": "A", "b 2.jpg": "B"}, allowShell)
	s.start(plan("Delete", "Sort", "Index"), task(1, shell("rm *' '*.jpg")),
		task(2, shell(`mkdir May; for f in *.jpg; do mv "$f" May/; done`)), task(3, shell("ls May > index.csv")), say("Sorted."))
	s.ends(tracker.Done)
	return s
}

func (s *story) stands(want ...tracker.Standing) {
	s.Helper()
	view, got := s.job.View(), []tracker.Standing{}
	for _, task := range view.Tasks() {
		got = append(got, view.Standing(task))
	}
	s.equal("how the tasks stand", got, want)
}

const done, partly, undone = tracker.TaskDone, tracker.TaskPartlyUndone, tracker.TaskUndone

func TestOneTaskIsUndoneAndTheLaterOnesStay(t *testing.T) {
	s := sorted(t)
	atEnd := s.snapshot()
	s.goBack(s.only(2))
	s.holds(files{"a.jpg": "A", "b.jpg": "B", "index.csv": "a.jpg\nb.jpg\n"})
	s.restart()
	s.stands(done, undone, done)
	s.equal("out of date", []bool{s.job.View().Task(1).Outdated, s.job.View().Task(3).Outdated}, []bool{false, true})

	s.goBack(reversal)
	s.equal("reversed", []any{s.snapshot(), s.job.View().Task(3).Outdated}, []any{atEnd, false})
	s.stands(done, done, done)

	s.goBack(s.only(2))
	s.followUp(say("I see."))
	s.heardAtLast("may rest on work that is undone:\n- #3 Index")
}

func (s *story) heardAtLast(text string) {
	s.Helper()
	s.eventually("it has ended", s.allowing)
	s.heard(text)
}

func TestFilesThatWereBroughtBackStayAndAreCounted(t *testing.T) {
	s := sorted(t)
	s.goBack(s.some(1, "a 2.jpg", "b 2.jpg"))
	s.stands(partly, done, done)
	net := s.receipt(1).Net()
	s.equal("the receipt", []any{net.Undone, net.Deleted, s.ends(tracker.Done).Counts}, []any{2, 1, tracker.Counts{Done: 2, PartlyUndone: 1, Total: 3}})

	s.goBack(s.before(2))
	s.holds(files{"a.jpg": "A", "b.jpg": "B", "a 2.jpg": "A", "b 2.jpg": "B"})
	s.goBack(s.some(1, "a 3.jpg"))
	s.restart()
	s.stands(undone, undone, undone)
	s.ends(tracker.Undone)
}

func TestWhatWasBroughtBackIsThePersons(t *testing.T) {
	s := newStory(t, nil)
	s.start(plan("Write", "Tidy"), task(1, write("draft.txt", "d")), task(2, shell("rm draft.txt")))
	s.ends(tracker.Done)
	s.goBack(s.some(2, "draft.txt"))
	s.equal("held", s.hindered(wholeJob), obstacles{"draft.txt": checkpoint.BroughtBack})
	s.followUp(shell("rm draft.txt"))
	s.heardAtLast("Leave them alone unless asked:\n- draft.txt")
	s.equal("last copies", s.lastCopies(), []string{"draft.txt"})
}

func TestUndoingATaskFollowsLaterMoves(t *testing.T) {
	s := newStory(t, files{"a.txt": "a", "IMG.jpg": "photo"})
	s.start(plan("Work", "File"), task(1, shell("echo new > a.txt; mv IMG.jpg cake.jpg"), write("b.txt", "b")),
		task(2, shell("mkdir all && mv a.txt b.txt cake.jpg all")))
	s.ends(tracker.Done)
	s.goBack(s.only(1))
	s.holds(files{"all/a.txt": "a", "all/IMG.jpg": "photo"})
	s.goBack(s.only(2))
	s.holds(files{"a.txt": "a", "IMG.jpg": "photo"})
	s.stands(undone, undone)
}

func TestLaterChangesToTheSameFileAreKeptUnlessThePersonChooses(t *testing.T) {
	s := newStory(t, files{"a.txt": "0", "b.jpg": "b", "c.txt": "0"})
	s.start(plan("First", "Second"), task(1, shell("echo 1 > a.txt; echo 1 > c.txt; mv b.jpg cake.jpg")), task(2, shell("echo 2 > a.txt")))
	s.ends(tracker.Done)
	s.save(files{"cake.jpg": "retouched"})
	s.equal("held", s.hindered(s.only(1)), obstacles{"a.txt": checkpoint.ChangedLater, "b.jpg": checkpoint.ChangedOutside})
	s.goBack(s.only(1))
	s.holds(files{"a.txt": "2\n", "cake.jpg": "retouched", "c.txt": "0"})
	s.stands(partly, done)

	_, err := s.job.GoBack(s.only(1), undo.Choices{Overwrite: map[string]bool{"a.txt": true, "b.jpg": true}})
	s.must(err)
	s.holds(files{"a.txt": "0", "b.jpg": "retouched", "c.txt": "0"})
	s.stands(undone, undone)
}

func TestThePersonsEditIsKeptThroughALaterMove(t *testing.T) {
	s := newStory(t, files{"a.txt": "first"})
	s.start(shell("mv a.txt b.txt"))
	s.ends(tracker.Done)
	s.save(files{"b.txt": "mine"})
	s.followUp(shell("mv b.txt c.txt"))
	s.ends(tracker.Done)
	s.goBack(wholeJob)
	s.holds(files{"c.txt": "mine"})
}

func TestAnUndoThatWasOnlyPartlyReversedStillLeadsBackToTheStart(t *testing.T) {
	s := newStory(t, files{"a.txt": "0", "b.txt": "0"})
	s.start(shell("echo 1 > a.txt; echo 1 > b.txt"))
	s.ends(tracker.Done)
	s.goBack(wholeJob)
	s.save(files{"a.txt": "mine"})
	s.goBack(reversal)
	s.holds(files{"a.txt": "mine", "b.txt": "1\n"})
	_, err := s.job.GoBack(wholeJob, undo.Choices{Overwrite: map[string]bool{"a.txt": true}})
	s.must(err)
	s.holds(files{"a.txt": "mine", "b.txt": "0"})
}

func TestWhatThePersonUndidByHandCountsAsUndone(t *testing.T) {
	s := newStory(t, nil)
	s.start(plan("Write"), task(1, write("a.txt", "a"), write("b.txt", "b")))
	s.ends(tracker.Done)
	s.must(os.Remove(s.path("a.txt")))
	s.goBack(s.only(1))
	s.stands(undone)
	s.equal("more to undo", s.ends(tracker.Undone).CanUndo(wholeJob), false)
}

func TestARequestIsUndoneWithOrWithoutTasks(t *testing.T) {
	s := newStory(t, nil)
	s.start(write("one.txt", "1"))
	s.ends(tracker.Done)
	s.followUp(write("loose.txt", "l"), plan("Two"), task(1, write("two.txt", "2")))
	s.ends(tracker.Done)
	s.followUp(write("three.txt", "3"))
	s.ends(tracker.Done)

	s.goBack(tracker.Target{Reach: tracker.OneRequest, Request: 1})
	s.holds(files{"loose.txt": "l", "two.txt": "2", "three.txt": "3"})
	s.goBack(tracker.Target{Reach: tracker.OneRequest, Request: 2})
	s.holds(files{"three.txt": "3"})
	s.stands(undone)
	s.goBack(reversal)
	s.goBack(tracker.Target{Reach: tracker.BeforeRequest, Request: 2})
	s.holds(files{})
	s.ends(tracker.Undone)
	s.equal("what Claude is known to have made", []any{s.binned()}, []any{[]string{"loose.txt: l", "two.txt: 2"}})
}
