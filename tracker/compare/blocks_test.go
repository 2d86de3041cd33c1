package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tickmark/tracker/document"
)

func TestPairsHoldEveryLineOfBothTextsOnce(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		text := func() (lines []string) {
			for range 1 + random.IntN(60) {
				lines = append(lines, fmt.Sprint("word", random.IntN(3), " and word", random.IntN(4)))
			}
			return lines
		}
		before, after := text(), text()
		file := func(lines []string) *document.File {
			return &document.File{Name: "a.txt", Data: []byte(strings.Join(lines, "\n"))}
		}
		r := Files(file(before), file(after))
		var earlier, later []int
		for at, p := range r.Pairs {
			if p.Before >= 0 {
				earlier = append(earlier, int(p.Before))
			}
			if p.After >= 0 {
				later = append(later, int(p.After))
			}
			if (p.Op == Same || p.Op == Moved) && before[p.Before] != after[p.After] {
				t.Fatalf("seed %d: %q passes for %q", seed, after[p.After], before[p.Before])
			}
			if p.Op == Changed && (without(r.Marked[at][0], Added) != before[p.Before] || without(r.Marked[at][0], Removed) != after[p.After]) {
				t.Fatalf("seed %d: %v does not hold %q and %q", seed, r.Marked[at], before[p.Before], after[p.After])
			}
		}
		if slices.Sort(earlier); !slices.Equal(earlier, upTo(len(before))) || !slices.Equal(later, upTo(len(after))) {
			t.Fatalf("seed %d: %v", seed, r.Pairs)
		}
	}
}

func without(pieces []Piece, op Op) (text string) {
	for _, piece := range pieces {
		if piece.Op != op {
			text += piece.Text
		}
	}
	return text
}
