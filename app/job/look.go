package job

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"tickmark/agent"
	"tickmark/app/message"
	"tickmark/tracker/document"
	"tickmark/tracker/paths"
)

// look shows Claude a file of the job's folders, or an attachment. Nobody is asked, so it shows no other.
func (g *gate) look(look agent.Look) {
	session, places, documents := g.processes.current, g.assessor.places, g.assessor.job.config.Documents
	g.step(look.ID, func(ctx context.Context) func() {
		sight := agent.Sight{Failed: true}
		if file, err := readWithin(look, append(places.Folders().All(), places.Attachments)...); err != nil {
			sight.Text = message.CannotShow(err)
		} else {
			sight = documents.Show(ctx, file, look.Page)
		}
		return func() { session.Show(look, sight) }
	})
}

func readWithin(look agent.Look, folders ...string) (file document.File, err error) {
	path := look.Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(folders[0], path)
	}
	found := paths.Real(path)
	at := slices.IndexFunc(folders, func(folder string) bool { return paths.Holds(paths.Real(folder), found) })
	if at < 0 {
		return file, message.ErrElsewhere
	}
	if look.Unreadable.Match(filepath.ToSlash(filepath.Clean(path))) || look.Unreadable.Match(filepath.ToSlash(found)) {
		return file, message.ErrDenied
	}
	// Through a root, a link that takes its place meanwhile cannot lead outside.
	root, err := os.OpenRoot(paths.Real(folders[at]))
	if err != nil {
		return file, err
	}
	defer root.Close()
	name, err := filepath.Rel(root.Name(), found)
	if err != nil {
		return file, err
	}
	switch info, err := root.Lstat(name); {
	case err != nil:
		return file, err
	case !info.Mode().IsRegular():
		return file, message.ErrNotAttachable
	case info.Size() > document.MaxSize:
		return file, document.ErrTooLarge
	}
	file.Name = name
	file.Data, err = root.ReadFile(name)
	return file, err
}
