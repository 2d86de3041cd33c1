package job

import (
	"errors"
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/paths"
)

// ErrFolderKept says that a folder which a job may change cannot be taken from it, since going back needs it.
var ErrFolderKept = errors.New("a folder that the job may change stays with it")

// Relocate points the job at the new place of the folder that it misses, or else of its own.
func (j *Job) Relocate(folder string) error {
	folder, err := paths.TypedFolder(folder, j.config.Home)
	if err != nil {
		return err
	}
	return j.hold(toCatchUp, func() error {
		moved := j.View().Folders().Moved(folder)
		// Another may be missing too.
		if _, err := moved.Resolve(j.config.Home); err != nil && !errors.Is(err, paths.ErrFolderGone) {
			return err
		}
		return j.recorded().Record(tracker.Placed(moved))
	})
}

// SetMore changes the further folders of a job that has ended.
func (j *Job) SetMore(more []paths.Extra) error {
	return j.hold(toCatchUp, func() error {
		was := j.View().Folders()
		if slices.ContainsFunc(was.More, func(extra paths.Extra) bool { return extra.Change && !slices.Contains(more, extra) }) {
			return ErrFolderKept
		}
		folders, err := paths.Folders{Folder: was.Folder, More: more}.Resolve(j.config.Home)
		if err != nil {
			return err
		}
		return j.recorded().Record(tracker.Placed(folders))
	})
}
