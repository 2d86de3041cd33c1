package supervisor

import (
	"errors"
	"os"
	"strings"

	"tickmark/tracker"
)

// Rename changes the job's title.
func (j *Job) Rename(title string) {
	if title = strings.Join(strings.Fields(title), " "); title == "" {
		return
	}
	j.mail.post(func() {
		j.record.title, j.record.retitled, j.record.changed = title, true, true
		j.index()
	})
}

// Relocate points the job at its folder's new place.
func (j *Job) Relocate(folder string) error {
	folder, err := ResolveFolder(folder, j.sup.config.Home)
	if err != nil {
		return err
	}
	return j.call(func(done func(error)) {
		if j.job().Running() {
			done(ErrRunning)
			return
		}
		j.note(tracker.Placed{Folder: folder})
		done(nil)
	})
}

// Delete stops a job, forgets it and frees its checkpoints. It never touches the job's folder.
// The caller has shown the person LastCopies.
func (j *Job) Delete() error {
	return j.call(func(done func(error)) {
		j.whenStopped(func() {
			err := j.own()
			if err == nil {
				err = j.sup.history.Delete(j.ID)
			}
			if err != nil {
				done(err)
				return
			}
			j.record.deleted = true
			j.sup.relist(j.ID, "", nil)
			j.sup.config.Changed()
			j.chores.keeper.close()
			_ = os.Remove(j.tracePath()) // There is seldom one.
			done(errors.Join(j.sup.checkpoints.Drop(j.ID), os.RemoveAll(j.attachments())))
		})
	})
}
