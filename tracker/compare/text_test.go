package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func text(t *testing.T, before, after string) Result {
	t.Helper()
	return compared(t, "a.txt", []byte(before), []byte(after))
}

func file(lines []string) []byte { return []byte(strings.Join(lines, "\n") + "\n") }

func TestChangesHaveThreeLinesOfContext(t *testing.T) {
	r := compared(t, "a.txt", file(strings.Fields("a b c d e f g h i j k l m n o")), file(strings.Fields("a b c d E f g h i j k l n o p")))
	expect(t, r, Text, " b", " c", " d", "-e", "+E", " f", " g", " h", "~", " j", " k", " l", "-m", " n", " o", "+p")
}

func TestAddedAndDeletedFiles(t *testing.T) {
	expect(t, compared(t, "a", nil, []byte("x\ny")), Text, "+x", "+y")
	expect(t, compared(t, "a", []byte("x\n"), nil), Text, "-x")
	expect(t, compared(t, "a", nil, []byte{}), Text)
}

func TestEncodings(t *testing.T) {
	expect(t, text(t, "\xef\xbb\xbfé\r\nb\r\n", "\xff\xfe\xe9\x00\n\x00c\x00\n\x00"), Text, " é", "-b", "+c")
	expect(t, text(t, "caf\xe9\n", "caf\xe8\n"), Text, "-caf\uFFFD", "+caf\uFFFD")
}

func TestAChangeOfFormatAloneIsSeen(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          []string
	}{
		{"a\nb\n", "a\r\nb\r\n", []string{"-a", "-b", "+a", "+b"}},
		{"a\nb", "a\nb\n", []string{" a", "-b", "+b"}},
		{"a\n", "\xef\xbb\xbfa\n", nil},
	} {
		r := text(t, c.before, c.after)
		if expect(t, r, Text, c.want...); !r.FormatOnly {
			t.Errorf("%q to %q is not called a change of format", c.before, c.after)
		}
	}
	if text(t, "a\n", "a\n").FormatOnly || text(t, "a", "a\nb").FormatOnly {
		t.Error("a change of format is claimed where there is none")
	}
}

func TestTooManyLines(t *testing.T) {
	expectSizes(t, text(t, "", strings.Repeat("\n", MaxLines+1)), true)
}

func randomLines(rng *rand.Rand, n, kinds int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = "A line of an ordinary length, number " + strconv.Itoa(rng.IntN(kinds))
	}
	return lines
}

// scatter replaces one line in every so many.
func scatter(rng *rand.Rand, lines []string, every, kinds int) []string {
	lines = slices.Clone(lines)
	for i := 0; i < len(lines); i += every {
		lines[i] = randomLines(rng, 1, kinds)[0]
	}
	return lines
}

func TestEditsTurnOneVersionIntoTheOther(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 1500 {
		kinds, size := 1+rng.IntN(1<<rng.IntN(12)), 1<<rng.IntN(11)
		a, b := randomLines(rng, rng.IntN(size), kinds), randomLines(rng, rng.IntN(size), kinds)
		if round%2 == 0 {
			b = append(scatter(rng, a[len(a)/3:], 1+rng.IntN(9), kinds), a[:len(a)/4]...)
		}
		var got []string
		at := 0
		for _, e := range edits(a, b) {
			got = append(append(got, a[at:e.Start]...), b[e.ReplStart:e.ReplEnd]...)
			at = e.End
		}
		if !slices.Equal(append(got, a[at:]...), b) {
			t.Fatalf("round %d: the edits give another text", round)
		}
	}
}

func TestManySmallEditsStaySmall(t *testing.T) {
	for _, kinds := range []int{1 << 30, 1000, 20, 2} {
		rng := rand.New(rand.NewPCG(3, 4))
		a := randomLines(rng, 50_000, kinds)
		r := compared(t, "a.csv", file(a), file(scatter(rng, a, 25, kinds)))
		if r.Added == 0 || r.Added > 2200 || r.Added != r.Removed {
			t.Errorf("2000 edits among %d kinds of line give +%d -%d", kinds, r.Added, r.Removed)
		}
	}
}

func BenchmarkText(b *testing.B) {
	for _, n := range []int{50_000, 500_000} {
		rng := rand.New(rand.NewPCG(5, 6))
		distinct, repeated := randomLines(rng, n, 1<<30), randomLines(rng, n, 20)
		shuffled := slices.Clone(distinct)
		rng.Shuffle(n, func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		run := func(name string, before, after []string) {
			x, y := file(before), file(after)
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				for b.Loop() {
					compared(b, "a.txt", x, y)
				}
			})
		}
		run("scattered", distinct, scatter(rng, distinct, 100, 1<<30))
		run("all-different", distinct, randomLines(rng, n, 1<<30))
		run("shuffled", distinct, shuffled)
		run("repeated", repeated, randomLines(rng, n, 20))
	}
}
