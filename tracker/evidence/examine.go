package evidence

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tickmark/tracker"
	"tickmark/tracker/document"
	"tickmark/tracker/paths"
)

// Bounds on the look at one task. What is not reached has no findings, and is not said to open.
const (
	mostFiles    = 200
	mostPictures = 12
	mostTime     = 20 * time.Second
)

// Examiner examines saved versions, so that what it says is of the very bytes that a task wrote.
type Examiner struct {
	// Inspect calls the function of that name. Before may be nil.
	Inspect func(ctx context.Context, name string, before, after *tracker.Version) (Report, error)
}

// Work examines what a task, or other work, has written.
func (x Examiner) Work(ctx context.Context, job *tracker.Job, key tracker.Key) (all []tracker.Examined) {
	ctx, cancel := context.WithTimeout(ctx, mostTime)
	defer cancel()
	pictures := 0
	for _, file := range job.Receipt(key).Net().Files {
		if !written(file) || !Wanted(file.Path) {
			continue
		}
		if document.KindOf(file.Path) == document.Image && file.After.Size > 0 {
			if pictures++; pictures > mostPictures {
				continue
			}
		}
		if e, ok := x.file(ctx, job, key, file); ok {
			all = append(all, e)
		}
		if len(all) == mostFiles || ctx.Err() != nil {
			break
		}
	}
	return all
}

func written(file tracker.FileChange) bool {
	return file.Fate == tracker.Stands && file.After != nil && file.After.Content != "" && !file.After.Link() &&
		(file.Before == nil || file.Before.Content != file.After.Content)
}

// file is not ok if there is nothing to record.
func (x Examiner) file(ctx context.Context, job *tracker.Job, key tracker.Key, file tracker.FileChange) (e tracker.Examined, ok bool) {
	e, known := tracker.Examined{Owner: key, Path: file.Path}, job.Faults(file.Path)
	// What has vanished is still gone until a version has it again.
	if slices.ContainsFunc(known.Findings, tracker.Finding.Lost) {
		e.Against = known.Against
	} else if document.KindOf(file.Path) == document.Workbook && file.Before != nil && file.Before.Content != "" {
		e.Against = file.Before
	}
	report, err := x.Inspect(ctx, file.Path, e.Against, file.After)
	if ctx.Err() != nil {
		return e, false
	}
	e.Opens, e.Findings = report.Opens && err == nil, report.Findings
	for _, link := range report.Links {
		if len(e.Findings) < mostFindings && missing(job.Folders(), file.Path, link) {
			e.Findings = append(e.Findings, tracker.Finding{Kind: tracker.FoundDeadLink, Name: link})
		}
	}
	for i, finding := range e.Findings {
		at := slices.IndexFunc(known.Findings, finding.Like)
		e.Findings[i].Inherited = at >= 0 && (known.Owner != key || known.Findings[at].Inherited)
	}
	if !slices.ContainsFunc(e.Findings, tracker.Finding.Lost) {
		e.Against = nil
	}
	return e, e.Opens || e.Findings != nil || known.Findings != nil || wasExamined(job.Receipt(key), file.Path)
}

func wasExamined(receipt *tracker.Receipt, path string) bool {
	for e := range receipt.Examined.All() {
		if e.Path == path {
			return true
		}
	}
	return false
}

// Links looks again at the dead links that stand, as later work may have made their files.
func Links(job *tracker.Job) (all []tracker.Examined) {
	for _, e := range job.Faulty() {
		was := e.Findings
		e.Findings = slices.DeleteFunc(slices.Clone(was), func(f tracker.Finding) bool {
			return f.Kind == tracker.FoundDeadLink && !missing(job.Folders(), e.Path, f.Name)
		})
		if len(e.Findings) < len(was) {
			all = append(all, e)
		}
	}
	return all
}

// missing reports whether a link surely leads nowhere. One that starts with a slash may count from any folder
// above its page.
func missing(folders paths.Folders, page, link string) bool {
	folder, page := folders.Split(page)
	for dir := path.Dir(page); ; dir = path.Dir(dir) {
		name := filepath.FromSlash(path.Join(dir, link))
		if _, err := os.Stat(filepath.Join(folder, name)); !filepath.IsLocal(name) || !errors.Is(err, fs.ErrNotExist) {
			return false
		}
		if dir == "." || !strings.HasPrefix(link, "/") {
			return true
		}
	}
}
