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
	state    *ui.State[present.Viewed]
	pictures *ui.Lazy[pictureKey, image.Image]
	// shelves includes those that are empty, so that each keeps its index as the job goes on.
	shelves []present.Shelf
	// version is that of the file which is shown, or is being read.
	version *tracker.Version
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
	p := &Page{Window: window, View: widgets.NewViewer(), source: source, stopReading: func() {}}
	p.state = ui.NewState(p.Loop, present.Viewed{Folded: map[int]bool{}})
	scale := p.Scale()
	p.pictures = ui.NewLazy(p.Loop, 64<<20, ui.Weight, func(ctx context.Context, key pictureKey) image.Image {
		// The row says that a picture cannot be shown.
		drawn, _ := source.Documents.Picture(ctx, &key.version, key.picture, int(float32(key.side)*scale))
		return drawn
	})
	job := source.Job().Job
	p.shelves = []present.Shelf{present.NewShelf(job, target.Of)}
	// The results of the other requests are listed under those of one.
	for request := len(job.Requests); target.Of.Request != 0 && request > 0 && len(p.shelves) < 20; request-- {
		if request != target.Of.Request {
			p.shelves = append(p.shelves, present.NewShelf(job, tracker.Target{Request: request}))
		}
	}
	p.source.Do.Show, p.source.Do.GoTo = func(shelf int, path string) { p.show(shelf, path, tracker.Finding{}) }, p.goTo
	p.View.Files.OnTap = func(row show.Row) { p.source.Do.Show(row.ID().Index, row.ID().Name) }
	p.View.Files.OnReach = p.View.Files.OnTap
	p.View.Body.OnTap, p.View.Body.OnAction = p.fold, p.act
	p.show(0, target.Path, target.Finding)
	return p
}

// Close gives up what is being read.
func (p *Page) Close() {
	p.stopReading()
	p.pictures.Close()
}

// Draw shows the job as it is now. It reports false if the file has dropped out of it.
func (p *Page) Draw() bool {
	job, viewed := p.source.Job(), p.state.Get()
	for i := range p.shelves {
		p.shelves[i].Follow(job.Job)
	}
	shelf := p.shelves[viewed.Shelf]
	if file, ok := shelf.Find(viewed.Path); !ok && (viewed.Path != "" || shelf.Photos == nil) {
		return false
	} else if ok && !reflect.DeepEqual(file.After, p.version) {
		p.show(viewed.Shelf, viewed.Path, tracker.Finding{})
	}
	p.View.Set(present.Viewer{Job: job, Shelves: p.shelves, Viewed: p.state.Get(), Do: p.source.Do, Picture: p.picture}.Page())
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
	file, ok := p.shelves[shelf].Find(path)
	p.version = file.After
	p.state.Update(func(v *present.Viewed) { *v = present.Viewed{Shelf: shelf, Path: path, Folded: v.Folded} })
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
