package supervisor_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tickmark/tracker"
	"tickmark/tracker/undo"
)

// commands are the ways in which Claude works through files. Each is given a number for NN, and may well fail.
var commands = []string{
	`for f in *.txt; do mv "$f" "NN-$f"; done`,
	`for f in *.txt; do cp "$f" "${f%.txt}.NN.bak"; done`,
	`for f in *.txt in/*.csv; do echo NN >> "$f"; done`,
	`d=outNN; mkdir -p "$d" && mv *.bak in/*.csv "$d"/`,
	`cat *.txt | sort | tee all.txt > "sum NN.csv"`,
	`sed -i.bak "s/e/NN/" *.txt`,
	`ls *.txt | head -1 | while read -r f; do rm "$f"; done`,
	`find in out* -name '*.csv' | head -2 | xargs rm`,
	`n=$(ls in | wc -l); { echo total; echo $n; } > in/total.csv`,
	`set -- *.txt; mv "$1" t && mv "$2" "$1" && mv t "$2"`,
	`mv a.txt a.txt.old; echo NN > a.txt`,
	`cp -r in "in NN" && rm -rf in`,
	`tar cf in.tar in && rm -r in && mkdir -p back && tar xf in.tar -C back`,
	`rm -rf out*`,
}

// office is a job of generated commands, and a person who works in the folder meanwhile.
type office struct {
	*story
	*rand.Rand
	exact        bool
	tasks, saves int
	// theirs holds the content of each version that the person wrote and has not replaced.
	theirs map[string]bool
}

func (o *office) contents() files {
	all := files{}
	o.walk(func(name string, info fs.FileInfo, content string) {
		if !info.IsDir() {
			all[name] = content
		}
	})
	return all
}

func (o *office) saveAs(name string) {
	delete(o.theirs, o.contents()[name])
	o.saves++
	content := fmt.Sprintf("the person's version %d\n", o.saves)
	o.theirs[content] = true
	o.save(files{name: content})
}

// work has Claude do a task, in the middle of which the person saves a file, and checks the receipt.
func (o *office) work(name string, locked bool) {
	o.tasks++
	command := func() string {
		return strings.ReplaceAll(commands[o.IntN(len(commands))], "NN", fmt.Sprint(o.IntN(1000)))
	}
	before := o.contents()
	o.followUp(plan(fmt.Sprint("Task ", o.tasks)), task(o.tasks, shell(command()), shell(command()+"; "+o.awaitSignal()), shell(command())))
	o.eventually("the command waits", func() bool {
		ended := o.allowing()
		o.equal("ended too soon", ended, false)
		return o.isWaiting()
	})
	lock := filepath.Dir(name) + "/~$" + filepath.Base(name)
	if o.saveAs(name); locked {
		o.save(files{lock: "open"})
	}
	o.signal()
	o.eventually("the task is done", o.allowing)
	o.must(os.Remove(filepath.Join(o.Home, "signal")))
	o.must(os.RemoveAll(o.path(lock)))

	listed, after := map[string]bool{name: locked || o.exact}, o.contents()
	for _, file := range o.job.View().Receipt(tracker.Key(o.tasks)).Net().Files {
		listed[file.Path], listed[file.From] = true, true
	}
	for _, path := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
		was, existed := before[path]
		if now, exists := after[path]; (was != now || existed != exists) && !listed[path] {
			o.Fatalf("%s is not on the receipt of task %d\n%s", path, o.tasks, o.dump())
		}
	}
}

// meddle does one of the things that a person may do once a job has ended.
func (o *office) meddle() {
	view, key := o.job.View(), tracker.Key(1+o.IntN(o.tasks))
	target := tracker.Target{Reach: []tracker.Reach{tracker.OneTask, tracker.BeforeTask, tracker.SomeFiles}[o.IntN(3)], Task: key}
	if net := view.Receipt(key).Net().Files; target.Reach == tracker.SomeFiles && len(net) > 0 {
		target.Paths = []string{net[o.IntN(len(net))].Path}
	}
	switch names := slices.Sorted(maps.Keys(o.contents())); o.IntN(8) {
	case 0:
		o.work("a.txt", false)
		return
	case 1:
		o.saveAs(names[o.IntN(len(names))])
		return
	case 2:
		target = reversal
	case 3:
		target = tracker.Target{Reach: tracker.OneRequest, Request: 1 + o.IntN(len(view.Requests))}
	}
	if view.CanUndo(target) {
		preview, err := o.job.Preview(target)
		o.must(err)
		choices := undo.Choices{Leave: map[string]bool{}, Overwrite: map[string]bool{}}
		if o.IntN(2) == 0 {
			choices.Tick(preview.Items, true)
		}
		_, err = o.job.GoBack(target, choices)
		o.must(err)
	}
}

// named returns the content of each version that the person is told of before the job's copies go.
func (o *office) named() (all []string) {
	lost, view := o.lastCopies(), o.job.View()
	for _, batch := range view.All.Batches {
		for _, file := range batch.Files {
			if file.Before != nil && !file.Before.Dir && slices.Contains(lost, cmp.Or(file.From, file.Path)) {
				path, err := o.app.Copies.Earlier(file)
				o.must(err)
				content, err := os.ReadFile(path)
				o.must(err)
				all = append(all, string(content))
			}
		}
	}
	return all
}

func TestNoVersionOfThePersonsIsLostUnnamed(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			// With the fence, Linux knows whose each change is. Otherwise there is only evidence.
			exact, adjust := seed%2 == 0 && runtime.GOOS == "linux", []func(*story){allowShell}
			if !exact {
				adjust = append(adjust, noFence)
			}
			o := &office{story: newStory(t, nil, adjust...), exact: exact, Rand: rand.New(rand.NewPCG(seed, 1)), theirs: map[string]bool{}}
			for _, name := range []string{"a.txt", "b c.txt", "é.txt", "in/may.csv", "in/june.csv", "own/letter.docx"} {
				o.saveAs(name)
			}
			want := o.snapshot()
			o.start()
			o.ends(tracker.Done)
			o.work("own/letter.docx", true)
			o.work("own/notes.md", false)
			o.work("own/letter.docx", true)
			atEnd := o.snapshot()
			want["own/letter.docx"] = atEnd["own/letter.docx"]
			if exact {
				want["own/notes.md"] = atEnd["own/notes.md"]
			}
			o.goBack(wholeJob)
			o.equal("undone", o.snapshot(), want)
			o.equal("the save without evidence is in the Bin", slices.ContainsFunc(o.binned(), func(file string) bool { return strings.HasPrefix(file, "own/notes.md") }), !exact)
			o.goBack(reversal)
			o.equal("redone", o.snapshot(), atEnd)

			for range 10 {
				o.meddle()
			}
			o.must(o.job.Refresh())
			kept := slices.Concat(slices.Collect(maps.Values(o.contents())), o.named())
			if held, err := o.app.Copies.FreeSpace(); len(o.lastCopies()) > 0 {
				o.equal("held back from freeing", []any{held, err}, []any{[]string{o.job.ID}, nil})
			}
			o.must(o.job.Delete())
			for content := range o.theirs {
				o.equal("still there, or named: "+content, slices.Contains(kept, content), true)
			}
		})
	}
}
