package tracker

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestACopyOfAListStaysAsItWas(t *testing.T) {
	type taken struct {
		list List[int]
		want []int
	}
	r := rand.New(rand.NewPCG(1, 2))
	var now taken
	var views []taken
	// The list grows to four levels.
	for item := 0; len(now.want) <= branchSize*branchSize*branchSize+branchSize; item++ {
		index := len(now.want)
		if r.IntN(3) == 0 && index > 0 {
			index = r.IntN(index)
			now.want[index] = item
		} else {
			now.want = append(now.want, item)
		}
		now.list.put(index, item, len(views))
		if r.IntN(20+index/20) == 0 {
			views = append(views, taken{now.list, slices.Clone(now.want)})
		}
	}
	for i, view := range append(views, now) {
		if !slices.Equal(slices.Collect(view.list.All()), view.want) {
			t.Fatalf("view %d, of %d items, has changed", i, len(view.want))
		}
	}
}
