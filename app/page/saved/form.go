package saved

import (
	"slices"

	"tickmark/app/present"
	"tickmark/app/schedule"
	"tickmark/app/ui"
	"tickmark/tracker/history"
	"tickmark/widgets/show"
)

// form is a saved job that is being edited. If it cannot be saved, it comes back as it was typed.
type form struct {
	Page
	state       *ui.State[present.SavedJob]
	wasAtSignIn bool
	// asked is set once the person has answered about programs.
	asked bool
}

func (f *form) show() {
	f.Sheets.Open(func() show.Sheet {
		value := f.state.Get()
		value.Next, value.Fenced = schedule.After(value.When, f.Saved.Now().Local()), f.Readiness().Fenced
		value.Set = func(saved history.Saved) { f.state.Update(func(v *present.SavedJob) { v.Saved = saved }) }
		value.SetAtSignIn = func(on bool) { f.state.Update(func(v *present.SavedJob) { v.AtSignIn = on }) }
		value.Pick, value.Delete = f.Desktop.PickFolder, func() { f.Delete(value.ID) }
		value.Save = func() { f.save(true, func(string) {}) }
		value.Run = func() { f.save(false, func(id string) { f.Run(id, "") }) }
		value.RunElsewhere = func() { f.save(false, f.RunElsewhere) }
		return value.Sheet()
	})
}

// needsAnswer reports whether a schedule is new to the saved job or to its folders, on a computer that has no fence.
func (f *form) needsAnswer() bool {
	saved := f.state.Get().Saved
	was := f.Saved.Find(saved.ID)
	return !f.asked && !f.Readiness().Fenced && saved.When.Every != history.Never &&
		(was.When.Every == history.Never || !slices.Equal(was.Folders.All(), saved.Folders.All()))
}

func (f *form) save(resume bool, then func(id string)) {
	value := f.state.Get()
	if f.needsAnswer() {
		f.Sheets.Show(present.AskAboutPrograms(value.Folders.Folder, func(allowed bool) {
			f.asked = true
			f.state.Update(func(v *present.SavedJob) { v.Programs = allowed })
			f.save(resume, then)
		}, f.show))
		return
	}
	ui.Fetch(f.Loop, func() (string, error) { return f.Saved.Save(value.Saved, resume) }, func(id string, err error) {
		if err != nil {
			f.state.Update(func(v *present.SavedJob) { v.Problem = err })
			f.show()
			return
		}
		if value.AtSignIn != f.wasAtSignIn {
			f.Sheets.Attempt(func() error { return f.Desktop.System.OpenAtSignIn(value.AtSignIn) }, nil)
		}
		then(id)
	})
}
