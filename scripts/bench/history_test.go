//go:build linux

package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

// prose returns made-up words, some far more frequent than others.
func prose(random *rand.Rand, words int) string {
	syllables := strings.Fields("ba ke ry lo af do ugh ti mo sa pe nu vi cho gra flu")
	var text strings.Builder
	for range words {
		for n := 16 + int(random.ExpFloat64()*random.ExpFloat64()*2000); n > 0; n /= len(syllables) {
			text.WriteString(syllables[n%len(syllables)])
		}
		text.WriteByte(' ')
	}
	return text.String()
}

// eventsPerTask is how many events madeUpJob gives a task in a job of one request.
const eventsPerTask = 20

// madeUpJob returns a finished job. Each task has a reply and five calls, and changes a file. In a chatty job it
// also has a request of its own and a question, each with its answer: four messages in the thread.
func madeUpJob(random *rand.Rand, folder string, tasks int, chatty bool, at time.Time) (records []tracker.Record, job *tracker.Job) {
	t := tracker.New()
	add := func(events ...agent.Event) {
		for _, event := range events {
			record := tracker.Record{At: at.Add(time.Duration(len(records)) * time.Millisecond), Event: event}
			t.Apply(record)
			records = append(records, record)
		}
	}
	ask := func() { add(tracker.Sent{ID: "m", Text: prose(random, 20)}, agent.Heard{ID: "m"}) }
	answer := func() {
		add(agent.Said{Text: prose(random, 40)}, agent.Ended{Reason: agent.Finished}, tracker.Settled{})
	}
	add(tracker.Placed{Folder: folder})
	ask()
	for n := 1; n <= tasks; n++ {
		id, file := fmt.Sprint(n), fmt.Sprintf("pages/%d.html", n%2000)
		add(agent.TaskCreated{Task: agent.TaskState{ID: id, Subject: prose(random, 4)}}, agent.TaskUpdated{ID: id, Status: agent.InProgress})
		add(agent.Said{Text: prose(random, 40)})
		for range 5 {
			call := fmt.Sprintf("toolu_%024d", len(records))
			add(agent.Call{ID: call, Tool: agent.ToolEdit, Name: "Edit", Path: folder + "/" + file}, agent.Began{Call: call},
				agent.CallResult{Call: call, Exited: true, Output: prose(random, 60)})
		}
		version := &tracker.Version{Size: 4000, Mode: 0o644, Content: fmt.Sprintf("%064x", random.Uint64())}
		add(tracker.Changed{Step: n, Owner: tracker.Key(n), Files: []tracker.FileChange{{Path: file, Kind: tracker.FileAdded, After: version}}},
			agent.TaskUpdated{ID: id, Status: agent.Completed})
		if chatty {
			answer()
			ask()
		}
		if chatty && n < tasks {
			answer()
			ask()
		}
	}
	answer()
	return records, t.View()
}

// withHistory opens the stage's history for a while.
func (d desk) withHistory(use func(*history.Store)) {
	store, err := history.Open(d.Data)
	d.Must(err)
	use(store)
	d.Must(store.Close())
}

func (d desk) file(store *history.Store, random *rand.Rand, id string, tasks int, chatty bool) {
	records, job := madeUpJob(random, d.Folder, tasks, chatty, time.Now().Add(-time.Hour))
	title := prose(random, 4)
	// A job is stored as it goes, and so in many rows.
	for some := range slices.Chunk(records, 200) {
		d.Must(store.Append(history.Summarise(id, title, job), some))
	}
	d.Must(store.Index(id, title, job))
	d.Must(store.Pack(id))
}

func (d desk) storeJob(id string, tasks int, chatty bool) {
	d.withHistory(func(store *history.Store) { d.file(store, rand.New(rand.NewPCG(1, uint64(tasks))), id, tasks, chatty) })
}

// storeJobs stores jobs of the usual size.
func (d desk) storeJobs(count int) {
	random := rand.New(rand.NewPCG(2, 0))
	d.withHistory(func(store *history.Store) {
		for n := range count {
			d.file(store, random, fmt.Sprint("job", n), 6, false)
		}
	})
}
