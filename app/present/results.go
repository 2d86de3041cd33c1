package present

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"tickmark/tracker"
	"tickmark/tracker/document"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Result is a card for what a request made or changed, and the files that it stands for.
type Result struct {
	show.Result
	Files []tracker.FileChange
}

// results works out the cards of a request when they first come into view, and again once it has changed
// a file or something has been undone.
type results struct {
	batches, restores int
	// changed is set for each request of which a change still stands.
	changed map[int]bool
	cards   map[int][]Result
}

func (r *results) follow(job *tracker.Job) {
	batches := job.All.Batches
	if r.cards == nil || r.restores != len(job.Restores) || r.batches > len(batches) {
		*r = results{restores: len(job.Restores), changed: map[int]bool{}, cards: map[int][]Result{}}
	}
	for _, batch := range batches[r.batches:] {
		r.changed[batch.Request] = r.changed[batch.Request] || batch.Stands()
		delete(r.cards, batch.Request)
	}
	r.batches = len(batches)
}

// Results returns the cards of a request.
func (t *Thread) Results(request int) []Result {
	cards, known := t.results.cards[request]
	if !known {
		cards = cardsOf(t.job.Result(request).Files)
		t.results.cards[request] = cards
	}
	return cards
}

// Kinds of file, by their endings. Scratch is what Claude writes for its own use.
var (
	documents = strings.Fields(".xlsx .xlsm .xls .ods .docx .doc .odt .rtf .pdf .pptx .ppt .odp .csv .tsv .html .htm .md .txt")
	scratch   = strings.Fields(".py .pyc .sh .ps1 .bat .tmp .log .bak")
)

func isPhoto(name string) bool { return document.KindOf(name) == document.Image }

func endsIn(endings []string, name string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(name)))
}

// cardsOf gives each document a card while there is room. Photos share one, and so does the rest.
func cardsOf(changes []tracker.FileChange) (cards []Result) {
	var single, pictures, rest []tracker.FileChange
	for _, file := range changes {
		switch {
		case file.Fate != tracker.Stands || file.Dir() || strings.Contains("/"+file.Path, "/.") || file.Kind == tracker.FileAdded && endsIn(scratch, file.Path):
		case isPhoto(file.Path):
			pictures = append(pictures, file)
		case endsIn(documents, file.Path) && file.After != nil && (file.Kind != tracker.FileMoved || file.Before.Content != file.After.Content):
			single = append(single, file)
		default:
			rest = append(rest, file)
		}
	}
	// What is new comes first, and a workbook before a note.
	rank := func(file tracker.FileChange) int {
		return slices.Index(documents, strings.ToLower(path.Ext(file.Path)))
	}
	slices.SortStableFunc(single, func(a, b tracker.FileChange) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), rank(a)-rank(b)) })
	if room := len(show.ResultsRow{}.Cards) - min(len(pictures), 1); len(single)+min(len(rest), 1) > room {
		single, rest = single[:room-1], append(rest, single[room-1:]...)
	}
	for i := range single {
		cards = append(cards, cardOf(single[i:i+1], ""))
	}
	if len(pictures) > 0 {
		cards = append(cards, cardOf(pictures, words.N("%d photo", "%d photos", len(pictures))))
	}
	if len(rest) > 0 && len(cards) > 0 {
		cards = append(cards, cardOf(rest, words.N("%d other file", "%d other files", len(rest))))
	} else if len(rest) > 0 {
		cards = append(cards, cardOf(rest, Files(len(rest))))
	}
	return cards
}

func cardOf(files []tracker.FileChange, name string) Result {
	if file := files[0]; len(files) == 1 {
		return Result{show.Result{Name: path.Base(file.Path), Detail: Line(Kind(file.Kind).Text, Size(cmp.Or(file.After, file.Before).Size))}, files}
	}
	counts := map[tracker.ChangeKind]int{}
	for _, file := range files {
		counts[file.Kind]++
	}
	count := func(kind tracker.ChangeKind, text string) string {
		if counts[kind] == 0 {
			return ""
		}
		return text
	}
	return Result{show.Result{Name: name, Detail: Line(
		count(tracker.FileDeleted, words.T("deleted: %d", counts[tracker.FileDeleted])), count(tracker.FileAdded, words.T("new: %d", counts[tracker.FileAdded])),
		count(tracker.FileChanged, words.T("changed: %d", counts[tracker.FileChanged])), count(tracker.FileMoved, words.T("moved: %d", counts[tracker.FileMoved])),
	)}, files}
}

// Glance is what a card shows of a file once that has been read.
type Glance struct {
	Line    string
	Picture image.Image
}

// GlanceOf words a glance.
func GlanceOf(g document.Glance) (glance Glance) {
	if g.Picture != nil {
		glance.Picture = g.Picture
	}
	switch {
	case g.Trouble == document.ErrDamaged:
		glance.Line = words.T("Does not open")
	case g.Trouble != 0:
	case g.Kind == document.Workbook && g.Parts > 1:
		glance.Line = Line(words.N("%d sheet", "%d sheets", g.Parts), nounRow.count(g.Length))
	case g.Kind == document.Workbook:
		glance.Line = nounRow.count(g.Length)
	case g.Kind == document.Prose:
		glance.Line = words.N("%d word", "%d words", g.Length)
	case g.Kind == document.Text:
		glance.Line = nounLine.count(g.Length)
	case g.Kind == document.Slides:
		glance.Line = nounSlide.count(g.Parts)
	case g.Kind == document.Pages:
		glance.Line = nounPage.count(g.Parts)
	case g.Kind == document.Image:
		glance.Line = fmt.Sprintf("%d × %d", g.Width, g.Height)
	}
	return glance
}

// Photos reports whether it stands for so many that they are shown as a gallery.
func (r Result) Photos() bool { return len(r.Files) >= manyPhotos && isPhoto(r.Files[0].Path) }

func (r Result) card(read func(tracker.FileChange) Glance) show.Result {
	card, file := r.Result, r.Files[max(0, slices.IndexFunc(r.Files, func(file tracker.FileChange) bool { return file.After != nil }))]
	if read == nil || len(r.Files) > 1 && !isPhoto(file.Path) {
		return card
	}
	glance := read(file)
	if card.Picture = glance.Picture; len(r.Files) == 1 && glance.Line != "" {
		card.Detail = Line(Kind(file.Kind).Text, glance.Line)
	}
	return card
}
