package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

const (
	barHeight       = 8
	segmentGap      = 3
	minSegmentWidth = 10
)

// progressBar has a segment for each task, or is one bar when they would be too narrow.
type progressBar struct {
	kit.Base
	value    show.Progress
	segments pool[*kit.Surface]
}

type barSpan struct {
	fill     fyne.ThemeColorName
	from, to float32
}

func newProgressBar() *progressBar {
	b := &progressBar{}
	b.Init(b)
	return b
}

func (b *progressBar) set(value show.Progress) {
	if value != b.value {
		b.value = value
		b.Changed()
	}
}

func taskCount(p show.Progress) int { return p.Done + p.Partly + p.InProgress + p.Attention + p.Open }

func (b *progressBar) HeightFor(float32) float32 {
	return float32(min(taskCount(b.value), 1)) * barHeight
}

func spans(p show.Progress, width float32) []barSpan {
	counts := [...]int{p.Done, p.Partly, p.InProgress, p.Attention, p.Open}
	fills := [...]fyne.ThemeColorName{look.Accent, look.Quiet, look.AccentSoft, look.Attention, look.Line}
	total := float32(taskCount(p))
	var spans []barSpan
	if pitch := (width + segmentGap) / total; pitch >= minSegmentWidth+segmentGap {
		for state, count := range counts {
			for range count {
				n := float32(len(spans))
				spans = append(spans, barSpan{fills[state], look.Px(n * pitch), look.Px((n+1)*pitch) - segmentGap})
			}
		}
		return spans
	}
	// Each state is drawn from the left over the next, and keeps a sliver however few tasks it has,
	// so a plan with one task open never looks finished.
	const sliver = 4
	end, upTo := width, taskCount(p)
	for state := len(counts) - 1; state >= 0; state-- {
		if counts[state] > 0 {
			least := float32(barHeight + sliver*state)
			end = min(end, max(look.Px(width*float32(upTo)/total), least))
			spans = append(spans, barSpan{fills[state], 0, end})
			end, upTo = end-sliver, upTo-counts[state]
		}
	}
	return spans
}

func (b *progressBar) Arrange(size fyne.Size) {
	spans := spans(b.value, size.Width)
	create := func() *kit.Surface { return kit.NewSurface(kit.Paint{}) }
	b.SetChildren(b.segments.fill(len(spans), create, func(i int, s *kit.Surface) {
		s.Set(kit.Paint{Fill: spans[i].fill, Radius: barHeight / 2})
		kit.Place(s, spans[i].from, 0, spans[i].to-spans[i].from, barHeight)
	})...)
}
