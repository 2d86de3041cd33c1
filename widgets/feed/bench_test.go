package feed

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"tickmark/widgets/scroll/scrolltest"
	"tickmark/widgets/show"
)

const reply = "I added **the gallery** and linked it from the [home page](https://a.example).\n\n" +
	"- Resized the photos, and kept the originals\n- Wrote `gallery.html`\n\n```sh\npython3 resize.py photos\n```"

func message(i int) show.Row {
	key := strconv.Itoa(i)
	if i%2 == 0 {
		return show.PersonRow{Key: show.ID{Name: key}, Text: "Please add a gallery with the photos from the shop, take " + key}
	}
	return show.ClaudeRow{Key: show.ID{Name: key}, Markdown: "Take " + key + ". " + reply}
}

// conversations times one step, short of painting, in a short conversation and in long ones.
func conversations(b *testing.B, step func(screen scrolltest.Screen, f *Feed, size, i int)) {
	b.Helper()
	for _, size := range []int{10, 20_000, 200_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			screen, f := scrolltest.Open(b, 372, 700, New)
			f.Lead = show.ToEnd
			f.Set(size, message)
			for i := 0; b.Loop(); i++ {
				step(screen, f, size, i)
			}
		})
	}
}

func BenchmarkScroll(b *testing.B) {
	conversations(b, func(screen scrolltest.Screen, _ *Feed, _, i int) { screen.Wheel(float32(i/10%2*80 - 40)) })
}

// BenchmarkScrollFar keeps meeting rows that have never been laid out, where there are enough of them.
func BenchmarkScrollFar(b *testing.B) {
	conversations(b, func(screen scrolltest.Screen, f *Feed, _, _ int) {
		if screen.Wheel(-40); f.Place().Row == 0 {
			f.Follow()
		}
	})
}

// BenchmarkAppend drops the oldest message for each new one, so that the size stays what it says.
func BenchmarkAppend(b *testing.B) {
	conversations(b, func(_ scrolltest.Screen, f *Feed, size, i int) {
		f.Set(size, func(row int) show.Row { return message(row + i + 1) })
	})
}

func BenchmarkStream(b *testing.B) {
	long := strings.Repeat(reply+"\n\n", 20)
	conversations(b, func(_ scrolltest.Screen, f *Feed, size, i int) {
		f.Set(size, func(row int) show.Row {
			if row == size-1 {
				return show.ClaudeRow{Key: show.ID{Name: "last"}, Markdown: long[:i*7%len(long)]}
			}
			return message(row)
		})
	})
}

func BenchmarkHostile(b *testing.B) {
	for name, text := range scrolltest.Hostile() {
		b.Run(name, func(b *testing.B) {
			_, f := scrolltest.Open(b, 372, 700, New)
			for i := 0; b.Loop(); i++ {
				set(f, show.ClaudeRow{Key: show.ID{Name: fmt.Sprint(i)}, Markdown: text})
			}
		})
	}
}
