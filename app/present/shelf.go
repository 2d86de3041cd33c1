package present

import (
	"cmp"
	"path"
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/document"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Shelf is some changes that the viewer lists under one title.
type Shelf struct {
	Title string
	// Of is the target that brings back some of them, once it is given their paths.
	Of    tracker.Target
	Files []tracker.FileChange
	// Photos holds those that share one entry, if there are many. They are not among the Files.
	Photos []tracker.FileChange
	// albums cuts the Photos into those that are deleted, and those of each folder, and gallery sums them up.
	albums  [][]tracker.FileChange
	gallery show.Result
	// batches and restores are the job's counts of each when the shelf last followed it.
	batches, restores int
}

// manyPhotos is how many it takes to make a gallery.
const manyPhotos = 4

// NewShelf returns the shelf of a task, a request or, with neither, the whole job.
func NewShelf(job *tracker.Job, of tracker.Target) Shelf {
	of.Reach = tracker.SomeFiles
	var files []tracker.FileChange
	shelf := Shelf{Title: words.T("All changes"), Of: of, batches: len(job.All.Batches), restores: len(job.Restores)}
	if of.Request != 0 {
		shelf.Title, files = firstLine(job.Requests[of.Request-1].Text), job.Result(of.Request).Files
	} else if of.Task != 0 {
		shelf.Title, files = Owner(job, of.Task), job.Receipt(of.Task).Net().Files
	} else {
		files = job.All.Net().Files
	}
	for _, file := range files {
		if isPhoto(file.Path) && !file.Dir() {
			shelf.Photos = append(shelf.Photos, file)
		} else {
			shelf.Files = append(shelf.Files, file)
		}
	}
	if len(shelf.Photos) < manyPhotos {
		shelf.Files, shelf.Photos = files, nil
		return shelf
	}
	shelf.gallery = cardOf(shelf.Photos, words.N("%d photo", "%d photos", len(shelf.Photos))).Result
	slices.SortStableFunc(shelf.Photos, func(a, b tracker.FileChange) int { return cmp.Compare(album(a), album(b)) })
	for from, to := 0, 1; from < len(shelf.Photos); to++ {
		if to == len(shelf.Photos) || album(shelf.Photos[to]) != album(shelf.Photos[from]) {
			shelf.albums, from = append(shelf.albums, shelf.Photos[from:to]), to
		}
	}
	return shelf
}

// Follow makes the shelf again if a later view of its job has changed its files.
func (s *Shelf) Follow(job *tracker.Job) {
	batches := job.All.Batches
	if s.restores != len(job.Restores) || s.batches > len(batches) || slices.ContainsFunc(batches[s.batches:], s.Of.Covers) {
		*s = NewShelf(job, s.Of)
	}
	s.batches = len(batches)
}

// album is empty for a photo that is deleted, so that those come first.
func album(file tracker.FileChange) string {
	if file.Kind == tracker.FileDeleted {
		return ""
	}
	return path.Dir(file.Path)
}

// Find returns the change at a path. The empty path, which stands for the gallery, has none.
func (s Shelf) Find(path string) (tracker.FileChange, bool) {
	if path == "" {
		return tracker.FileChange{}, false
	}
	for _, files := range [][]tracker.FileChange{s.Files, s.Photos} {
		if at := slices.IndexFunc(files, func(file tracker.FileChange) bool { return file.Path == path }); at >= 0 {
			return files[at], true
		}
	}
	return tracker.FileChange{}, false
}

// The kinds of row in the viewer. A KindShelved has the index of its shelf and the name of its path, which is empty
// for the photos. The others have the index of an album, or of the first photo of their row.
const (
	KindShelved show.Kind = "shelved"
	KindAlbum   show.Kind = "album"
	KindPhotos  show.Kind = "photos"
)

func (s Shelf) addTo(r *show.Rows, index int, open bool, openPath string) {
	r.Add(show.JobRow{Key: show.Kind("shelf").At(index), Title: s.Title})
	if s.Photos != nil {
		r.Add(show.ShelvedRow{
			Key: KindShelved.At(index), Name: s.gallery.Name,
			Selected: open && (openPath == "" || isPhoto(openPath)),
		})
	}
	r.AddRun(len(s.Files), func(i int) show.Row {
		file := s.Files[i]
		kind := Fate(file)
		return show.ShelvedRow{
			Key: show.ID{Kind: KindShelved, Index: index, Name: file.Path}, Pill: kind.Text, Tone: kind.Tone, Name: path.Base(file.Path),
			Selected: open && file.Path == openPath,
		}
	})
}

// addGallery adds the photos, but for the albums that are folded.
func (s Shelf) addGallery(r *show.Rows, folder string, folded map[int]bool, load PictureOf) {
	const across, side = len(show.PhotosRow{}.Photos), 200
	first := 0
	for n, photos := range s.albums {
		name := album(photos[0])
		switch name {
		case "":
			name = words.T("Deleted")
		case ".":
			name = Name(folder)
		}
		r.Add(show.ActivityRow{Key: KindAlbum.At(n), Text: name, Time: words.N("%d photo", "%d photos", len(photos)), HasDetails: true, Open: !folded[n]})
		from := first
		if first += len(photos); folded[n] {
			continue
		}
		r.AddRun((len(photos)+across-1)/across, func(i int) show.Row {
			row := show.PhotosRow{Key: KindPhotos.At(from + i*across)}
			for at, file := range photos[i*across : min((i+1)*across, len(photos))] {
				drawn, _ := load(*cmp.Or(file.After, file.Before), document.Picture{Rough: true}, side)
				if row.Photos[at] = (show.Result{Name: path.Base(file.Path), Picture: drawn}); file.Fate != tracker.Stands {
					row.Photos[at].Detail = Fate(file).Text
				}
			}
			return row
		})
	}
}
