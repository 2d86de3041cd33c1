package recorder

import (
	"sync"
	"time"
)

// Presence knows when the person was in another app. Its zero value says that they never were.
type Presence struct {
	mu   sync.Mutex
	away bool
	back time.Time
}

// SetAway says whether another app is the one in front.
func (p *Presence) SetAway(away bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.away && !away {
		p.back = time.Now()
	}
	p.away = away
}

func (p *Presence) awaySince(since time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.away || p.back.After(since)
}
