package present

import (
	"cmp"
	"path"
	"slices"

	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Viewer is the page that takes the window to show a file.
type Viewer struct {
	Job     *job.View
	Shelves []Shelf
	Viewed
	Do      ViewerActions
	Picture PictureOf
}

// Viewed is what the person is looking at.
type Viewed struct {
	// Shelf is an index, and Path is of one of its files. With no path, its photos are shown, less the albums that are Folded.
	Shelf  int
	Path   string
	Folded map[int]bool
	// Reading is nil while the file is being read, and if that has failed with Err.
	Reading *Reading
	Err     error
	Spot    Spot
	// Twin is the file of the folder that has the bytes of a deleted photo.
	Twin string
}

// ViewerActions are what the viewer's buttons do.
type ViewerActions struct {
	JobActions
	Close   func()
	Show    func(shelf int, path string)
	GoTo    func(Spot)
	Reveal  func(path string)
	Earlier func(tracker.FileChange)
}

// Page returns what the viewer shows.
func (v Viewer) Page() show.Viewer {
	shelf := v.Shelves[v.Shelf]
	page := show.Viewer{Back: show.Action{Label: v.Job.Title, Do: v.Do.Close}, Files: &show.Rows{}, Rows: &show.Rows{}}
	for i, each := range v.Shelves {
		if i == 0 || len(each.Files)+len(each.Photos) > 0 {
			each.addTo(page.Files, i, i == v.Shelf, v.Path)
		}
	}
	file, ok := shelf.Find(v.Path)
	if !ok {
		page.Title, page.Summary = shelf.gallery.Name, shelf.gallery.Detail
		shelf.addGallery(page.Rows, v.Job.Folder, v.Folded, v.Picture)
		return page
	}
	page.Title, page.Actions = path.Base(file.Path), v.actions(shelf, file)
	page.Summary = Line(Fate(file).Text, Size(cmp.Or(file.After, file.Before).Size))
	if file.Fate != tracker.Stands {
		page.Notes = append(page.Notes, show.Status{Text: words.T("You took this change back. This is what it had done."), Tone: show.ToneAttention})
	} else if file.Kind == tracker.FileMoved {
		page.Notes = append(page.Notes, show.Status{Text: Moved(file.From, file.Path)})
	}
	for _, finding := range v.Job.Faults(file.Path).Findings {
		if len(page.Notes) < 3 {
			page.Notes = append(page.Notes, show.Status{Text: Finding(tracker.FileFinding{Path: file.Path, Finding: finding}), Tone: show.ToneAttention})
		}
	}
	v.fill(&page, file)
	if at := slices.IndexFunc(shelf.Photos, func(photo tracker.FileChange) bool { return photo.Path == file.Path }); at >= 0 {
		page.Steps = steps(at+1, len(shelf.Photos), func(number int) { v.Do.Show(v.Shelf, shelf.Photos[number-1].Path) })
		page.Steps.Text = words.T("%d of %d", at+1, len(shelf.Photos))
	}
	return page
}

func (v Viewer) fill(page *show.Viewer, file tracker.FileChange) {
	sentence, unreadable := Unreadable(v.Err)
	switch {
	case file.Dir():
		page.Summary = Fate(file).Text
		page.Rows.AddNotes("about", words.T("This is a folder."))
	case unreadable:
		page.Rows.AddNotes("about", sentence)
	case v.Err != nil:
		title, text, _ := Problem(v.Err)
		page.Rows.AddNotes("about", words.Sentences(words.T("%s.", title), text))
	case v.Reading == nil:
		page.Rows.AddNotes("about", words.T("Reading…"))
	case v.Twin != "" && v.Reading.Before.Len() > 0:
		picture := v.Reading.Before.Blocks[0].Picture
		page.Notes = append(page.Notes, show.Status{Text: words.T("This is an exact duplicate of %s, which is kept.", v.Twin), Tone: show.ToneAdded})
		page.Rows.Add(show.PicturesRow{Count: 2, Whole: true, Pictures: [2]show.Picture{
			pictureOf(*file.Before, picture, prefixed(words.T("Deleted"), file.Path), v.Picture),
			pictureOf(*file.Before, picture, prefixed(words.T("Kept"), v.Twin), v.Picture),
		}})
	default:
		v.Reading.fill(page, v.Spot, v.Do.GoTo, v.Picture)
	}
}

func (v Viewer) actions(shelf Shelf, file tracker.FileChange) (actions []show.Action) {
	if !v.Do.Own {
		return nil
	}
	offer := func(wanted bool, label string, do func()) {
		if wanted {
			actions = append(actions, show.Action{Label: label, Do: do})
		}
	}
	target, stands := shelf.Of, file.Fate == tracker.Stands
	target.Paths = []string{file.Path}
	bringBack := map[tracker.ChangeKind]string{tracker.FileAdded: words.T("Remove…"), tracker.FileChanged: words.T("Bring back the earlier one…")}[file.Kind]
	offer(stands && v.Job.CanUndo(target), cmp.Or(bringBack, words.T("Bring back")), func() { v.Do.GoBack(target) })
	if v.Spot.Tab == ViewBefore || file.After == nil {
		offer(file.Before != nil && file.Before.Content != "", words.T("Earlier version"), func() { v.Do.Earlier(file) })
		return actions
	}
	offer(stands, words.T("Show in folder"), func() { v.Do.Reveal(file.Path) })
	if stands && v.Do.CanOpen(file.Path) {
		actions = append(actions, show.Action{Label: words.T("Open"), Primary: true, Do: func() { v.Do.Open(file.Path) }})
	}
	return actions
}
