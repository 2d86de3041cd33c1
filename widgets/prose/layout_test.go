package prose

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2/test"

	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
)

func TestStreamingLaysOutOnlyTheTail(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(look.New(look.Light, 1))
	const text = "# Title\n\nFirst **bold**\n\n- a\n- b\n\n|a|\n|-|\n|b|\n\n```\ncode\n```\nThe end"
	var streamed Layout
	for i := range len(text) + 1 {
		before, seen, unseen := slices.Clone(streamed.laid), &drawing.Drawing{}, &drawing.Drawing{Unseen: true}
		got, _ := streamed.Draw(seen, text[:i], 0, 300)
		if want, _ := new(Layout).Draw(&drawing.Drawing{}, text[:i], 0, 300); got != want {
			t.Fatalf("%q is %v tall, want %v", text[:i], got, want)
		}
		if new(Layout).Draw(unseen, text[:i], 0, 40); unseen.Says() != seen.Says() {
			t.Fatalf("it says %q unseen, and %q on screen", unseen.Says(), seen.Says())
		}
		if done := min(len(before), len(streamed.laid)) - 1; done > 0 && !slices.Equal(before[:done], streamed.laid[:done]) {
			t.Fatalf("finished blocks were laid out again at %q", text[:i])
		}
	}
}
