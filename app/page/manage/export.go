package manage

import (
	"bytes"
	"time"

	"github.com/natefinch/atomic"

	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/app/report"
)

// Export asks how and where to save a job's report.
func (m Sheets) Export(view *job.View) {
	as := func(extension string, write func(report.Job, time.Time) []byte) func() {
		return func() {
			m.Desktop.PickSavePath(present.PickExport, view.Folder, present.FileName(view.Title)+extension, func(path string) {
				m.Sheets.Attempt(func() error {
					return atomic.WriteFile(path, bytes.NewReader(write(report.Job{Job: view.Job, Title: view.Title}, time.Now())))
				}, func() { m.Sheets.Show(present.Exported(path, func() { m.Desktop.Reveal(path) })) })
			})
		}
	}
	m.Sheets.Show(present.Export(as(".md", report.Markdown), as(".html", report.HTML)))
}
