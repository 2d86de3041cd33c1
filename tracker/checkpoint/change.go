package checkpoint

// Author says who made a change. The values are stored.
type Author uint8

// The authors of a change.
const (
	Outside   Author = iota // The person or another program. It is never undone.
	Job                     // The job, for all that is known.
	Uncertain               // The job or the person, who has to be asked.
	Restore                 // Going back.

	// nobody marks a path that entered or left coverage without being changed.
	nobody

	Made    // The job, which was seen to write these very bytes.
	Carried // The job, which moved the file in from outside the folder.
	Late    // The job as it died, or the person at any time since.
	// Alongside is Outside, but while a program of the job's ran, which may have been at the file too.
	Alongside

	lastAuthor = Alongside
)

// Foreign reports whether a change is by someone other than the job.
func (a Author) Foreign() bool { return a == Outside || a == Alongside }

func (a Author) own() bool { return !a.Foreign() && a != nobody }

// answerable reports whether the version that a change replaced is the store's to keep.
func (a Author) answerable() bool { return a.own() || a == Alongside }

// and returns the author of a move, given those of its halves.
func (a Author) and(b Author) Author {
	if a == Uncertain || a == Late {
		return a
	}
	return b
}

// Kind says what a change did.
type Kind uint8

// The kinds of change. A path that holds another type of thing than before is Changed.
const (
	Added Kind = iota + 1
	Changed
	Deleted
	Moved
)

// Change is what happened to one path. Paths are relative to the folder, with
// forward slashes, and hold the bytes of the names on disk, which need not be UTF-8.
type Change struct {
	Path          string
	From          string // Where a moved file was.
	Kind          Kind
	Author        Author
	Before, After *Version
}

// Step is the changes that one capture found, in order of path.
type Step struct {
	Number  int // From 1, or 0 if nothing changed.
	Changes []Change
}

// delta is a change as it is stored: of one path, with moves not yet paired.
type delta struct {
	path          string
	author        Author
	before, after *Version
}

// compare returns the differences between two states. What comes into view, or
// goes out of it, as a folder is covered or uncovered, is by nobody; the
// authors of the rest are left for the caller to fill in.
func compare(before, after *node) []delta { return compareBelow(nil, "", before, after, false) }

func compareBelow(found []delta, dir string, before, after *node, quiet bool) []delta {
	olds, news := before.children(), after.children()
	for len(olds) > 0 || len(news) > 0 {
		var a, b *node
		var name string
		switch {
		case len(olds) > 0 && len(news) > 0 && olds[0] == news[0]:
			olds, news = olds[1:], news[1:]
			continue
		case len(news) == 0 || len(olds) > 0 && olds[0].name < news[0].name:
			a, name, olds = olds[0], olds[0].name, olds[1:]
		case len(olds) == 0 || news[0].name < olds[0].name:
			b, name, news = news[0], news[0].name, news[1:]
		default:
			a, b, name, olds, news = olds[0], news[0], olds[0].name, olds[1:], news[1:]
		}
		d := delta{before: a.version(), after: b.version()}
		changed := differs(d.before, d.after)
		recovered := d.before.Unsaved != d.after.Unsaved || d.before.Unsaved == unhashed && d.before.Content != d.after.Content
		if !changed && !recovered && len(a.children())+len(b.children()) == 0 {
			continue
		}
		if d.path = join(dir, name); quiet || !changed {
			d.author = nobody
		}
		if changed || recovered {
			found = append(found, d)
		}
		found = compareBelow(found, d.path, a, b, quiet || recovered && d.before.Type == Dir && d.after.Type == Dir)
	}
	return found
}
