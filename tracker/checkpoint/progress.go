package checkpoint

import (
	"sync"
	"time"
)

const progressEvery = 50 * time.Millisecond

// Progress says how far a save has come with the files that it has to read.
type Progress struct {
	Files, TotalFiles int
	Bytes, TotalBytes int64
	// Left is about how long the rest will take, or zero if it is too soon to say.
	Left time.Duration
}

// meter reports a save's progress, now and then.
type meter struct {
	report func(Progress)

	mu              sync.Mutex
	progress        Progress
	began, reported time.Time
}

func newMeter(files []unread, report func(Progress)) *meter {
	m := &meter{report: report, began: time.Now(), progress: Progress{TotalFiles: len(files), TotalBytes: sizeOf(files)}}
	m.advance(0, 0)
	return m
}

func (m *meter) advance(files int, bytes int64) {
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	p := &m.progress
	p.Files, p.Bytes = p.Files+files, min(p.Bytes+bytes, p.TotalBytes)
	if p.Files < p.TotalFiles && time.Since(m.reported) < progressEvery {
		return
	}
	if spent := time.Since(m.began); spent > time.Second && p.Bytes > 0 {
		p.Left = time.Duration(float64(spent) * float64(p.TotalBytes-p.Bytes) / float64(p.Bytes))
	}
	m.reported = time.Now()
	m.report(*p)
}

func sizeOf(files []unread) (bytes int64) {
	for _, file := range files {
		bytes += file.node.Size
	}
	return bytes
}
