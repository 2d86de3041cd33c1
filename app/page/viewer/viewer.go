// Package viewer is the page that takes the window to show what a job did to a file.
package viewer

import (
	"cmp"
	"context"
	"image"
	"reflect"

	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/tracker/document"
	"tickmark/widgets"
	"tickmark/widgets/scroll"
	"tickmark/widgets/show"
)

// Source is the job whose files are shown.
type Source struct {
	Documents *backend.Documents
	// Job returns its newest view.
	Job func() *job.View
	Do  present.ViewerActions
}

// Target says what to show: a path of a task's, of a request's, or with neither of the whole job's.
type Target struct {
	Of tracker.Target
	// Path is empty for the photos.
	Path string
	// Finding, if it has a kind, is what to go to.
	Finding tracker.Finding
}

// Page is the viewer, for as long as it is open.
type Page struct {
	ui.Window
	View *widgets.Viewer

	source   Source
	of       []tracker.Target
	state    *ui.State[present.Viewed]
	pictures *ui.Lazy[pictureKey, image.Image]
	// shelves are those of a job with so many batches and restores.
	shelves []present.Shelf
	from    [2]int
	// stopReading gives up the file that is being read, and gallery is where the person was among the photos.
	stopReading context.CancelFunc
	gallery     scroll.Place
}

type pictureKey struct {
	version tracker.Version
	picture document.Picture
	side    int
}

// Open returns a viewer that shows a target. The caller draws it, and must close it.
func Open(window ui.Window, source Source, target Target) *Page {
	p := &Page{Window: window, View: widgets.NewViewer(), source: source, of: []tracker.Target{target.Of}, stopReading: func() {}}
	p.state = ui.NewState(p.Loop, present.Viewed{Folded: map[int]bool{}})
	scale := p.Scale()
	p.pictures = ui.NewLazy(p.Loop, 64<<20, ui.Weight, func(ctx context.Context, key pictureKey) image.Image {
		// The row says that a picture cannot be shown.
		drawn, _ := source.Documents.Picture(ctx, &key.version, key.picture, int(float32(key.side)*scale))
		return drawn
	})
	// The results of the other requests are listed under those of one.
	for request := len(source.Job().Requests); target.Of.Request != 0 && request > 0 && len(p.of) < 20; request-- {
		if request != target.Of.Request {
			p.of = append(p.of, tracker.Target{Request: request})
		}
	}
	p.source.Do.Show, p.source.Do.GoTo = func(shelf int, path string) { p.show(shelf, path, tracker.Finding{}) }, p.goTo
	p.View.Files.OnTap = func(row show.Row) { p.source.Do.Show(row.ID().Index, row.ID().Name) }
	p.View.Files.OnReach, p.View.Files.OnMenu = p.View.Files.OnTap, func(show.Row) []show.Action { return nil }
	p.View.Body.OnTap, p.View.Body.OnAction = p.fold, p.act
	p.follow()
	p.show(0, target.Path, target.Finding)
	return p
}

// Close gives up what is being read.
func (p *Page) Close() {
	p.stopReading()
	p.pictures.Close()
}

// follow makes the shelves again if a file has changed.
func (p *Page) follow() (changed bool) {
	job := p.source.Job().Job
	now := [2]int{len(job.All.Batches), len(job.Restores)}
	if changed = p.shelves == nil || now != p.from; changed {
		p.shelves, p.from = nil, now
		for i, of := range p.of {
			if shelf := present.NewShelf(job, of); i == 0 || shelf.Files != nil || shelf.Photos != nil {
				p.shelves = append(p.shelves, shelf)
			}
		}
	}
	return changed
}

// Draw shows the job as it is now. It reports false if the file has dropped out of it.
func (p *Page) Draw() bool {
	changed, viewed := p.follow(), p.state.Get()
	if viewed.Shelf >= len(p.shelves) {
		return false
	}
	shelf := p.shelves[viewed.Shelf]
	if file, ok := shelf.Find(viewed.Path); !ok && (viewed.Path != "" || shelf.Photos == nil) {
		return false
	} else if changed && viewed.Reading != nil && !reflect.DeepEqual(file.After, viewed.Reading.File.After) {
		p.show(viewed.Shelf, viewed.Path, tracker.Finding{})
	}
	p.View.Set(present.Viewer{Job: p.source.Job(), Shelves: p.shelves, Viewed: p.state.Get(), Do: p.source.Do, Picture: p.picture}.Page())
	return true
}

func (p *Page) picture(version tracker.Version, picture document.Picture, side int) (image.Image, bool) {
	first, done := p.pictures.Get(pictureKey{version, picture, side})
	// A rough picture only stands in for the true one.
	if picture.Rough && done {
		picture.Rough = false
		if exact, done := p.pictures.GetLater(pictureKey{version, picture, side}); done {
			return exact, true
		}
	}
	return first, done
}

func (p *Page) show(shelf int, path string, finding tracker.Finding) {
	if p.stopReading(); p.state.Get().Path == "" {
		p.gallery = p.View.Body.Place()
	}
	p.state.Update(func(v *present.Viewed) { *v = present.Viewed{Shelf: shelf, Path: path, Folded: v.Folded} })
	file, ok := p.shelves[shelf].Find(path)
	if !ok {
		p.View.Body.SetPlace(p.gallery)
		return
	}
	if job := p.source.Job(); finding.Lost() {
		file.Before = cmp.Or(job.Faults(path).Against, file.Before)
	}
	if p.View.Body.SetPlace(scroll.Place{}); !file.Dir() {
		p.read(file, finding)
	}
}

func (p *Page) read(file tracker.FileChange, finding tracker.Finding) {
	ctx, cancel := context.WithCancel(p.Loop)
	documents, folder, own := p.source.Documents, p.source.Job().Folder, p.source.Do.Own
	p.stopReading = cancel
	ui.Fetch(p.Loop, func() (read present.Viewed, err error) {
		if start := documents.Start(ctx, file.Path, cmp.Or(file.After, file.Before)); start != nil {
			first, spot := present.NewStart(file, start)
			p.Post(func() { p.showStart(ctx, first, spot) })
		}
		result, err := documents.CompareChange(ctx, file)
		if err != nil {
			return read, err
		}
		if read.Reading, read.Spot = present.NewReading(file, result); finding.Cell != "" {
			read.Spot = read.Reading.AtCell(finding.Sheet, finding.Cell)
		}
		if own && file.After == nil && file.Fate == tracker.Stands && result.Before.Kind == document.Image {
			read.Twin, _ = documents.Twin(ctx, folder, file.Before) // Without one, nothing is claimed.
		}
		return read, nil
	}, func(read present.Viewed, err error) {
		if ctx.Err() != nil {
			return
		}
		if p.state.Update(func(v *present.Viewed) { v.Reading, v.Twin, v.Spot, v.Err = read.Reading, read.Twin, read.Spot, err }); err == nil {
			p.View.ScrollTo(read.Reading.Line(read.Spot), read.Spot.Column)
		}
	})
}

func (p *Page) showStart(ctx context.Context, start *present.Reading, spot present.Spot) {
	if ctx.Err() == nil {
		p.state.Update(func(v *present.Viewed) { v.Reading, v.Spot = start, spot })
	}
}

func (p *Page) goTo(spot present.Spot) {
	was := p.state.Get()
	if p.state.Update(func(v *present.Viewed) { v.Spot = spot }); spot.Tab != was.Spot.Tab || spot.Sheet != was.Spot.Sheet {
		p.View.Body.SetPlace(scroll.Place{})
	}
	p.View.ScrollTo(was.Reading.Line(spot), spot.Column)
}

func (p *Page) fold(row show.Row) {
	p.state.Update(func(v *present.Viewed) { v.Folded[row.ID().Index] = !v.Folded[row.ID().Index] })
}

func (p *Page) act(row show.Row, verb show.Verb) {
	switch id, shelf := row.ID(), p.state.Get().Shelf; id.Kind {
	case present.KindPhotos:
		p.source.Do.Show(shelf, p.shelves[shelf].Photos[id.Index+int(verb)].Path)
	case present.KindCells:
		p.state.Update(func(v *present.Viewed) { v.Spot.Row, v.Spot.Column = id.Index, int(verb) })
		p.View.ShowColumn(int(verb))
	}
}
