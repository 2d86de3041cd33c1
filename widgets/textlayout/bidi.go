package textlayout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

func rightToLeft(r rune) bool {
	const firstHebrew = 0x590
	return r >= firstHebrew && (classOf(r) == bidi.R || classOf(r) == bidi.AL)
}

// readsRightToLeft goes by the first letter of a paragraph.
func readsRightToLeft(text string) bool {
	for _, r := range text {
		if rightToLeft(r) || classOf(r) == bidi.L {
			return rightToLeft(r)
		}
	}
	return false
}

// levels returns the embedding level of each byte of a line, in which an odd one runs from right to left. It
// returns nil if all are zero. Characters that embed or override have been spelled out, so none is above two.
func levels(text string, rtl bool) []uint8 {
	if !rtl && !strings.ContainsFunc(text, rightToLeft) {
		return nil
	}
	// The mark gives the line the direction of its paragraph.
	mark := "\u200e"
	if rtl {
		mark = "\u200f"
	}
	var paragraph bidi.Paragraph
	_, _ = paragraph.SetString(mark + text) // It never fails.
	order, err := paragraph.Order()
	if err != nil {
		return nil
	}
	var all []uint8
	add := func(level uint8, length int) { all = append(all, slices.Repeat([]uint8{level}, length)...) }
	for i := range order.NumRuns() {
		switch run := order.Run(i); {
		case run.Direction() == bidi.RightToLeft:
			add(1, len(run.String()))
		case rtl:
			add(2, len(run.String()))
		default:
			// The library gives only directions. A number belongs with the right-to-left words before it.
			number := leadingNumber(run.String())
			add(2, number)
			add(0, len(run.String())-number)
		}
	}
	return all[len(mark):]
}

func leadingNumber(text string) (length int) {
	for i, r := range text {
		switch classOf(r) {
		case bidi.EN, bidi.AN, bidi.ET:
			length = i + utf8.RuneLen(r)
		case bidi.CS, bidi.ES, bidi.NSM:
		default:
			return length
		}
	}
	return length
}

// reorder puts runs in the order in which they stand from left to right.
func reorder(runs []Run) {
	for level := uint8(2); level > 0; level-- {
		for from := 0; from < len(runs); from++ {
			to := from
			for to < len(runs) && runs[to].level >= level {
				to++
			}
			slices.Reverse(runs[from:to])
			from = to
		}
	}
}

// reversed returns signs as they stand in right-to-left text.
func reversed(text string) (visual string) {
	for text != "" {
		cluster := firstCluster(text)
		if text = text[len(cluster):]; utf8.RuneCountInString(cluster) == 1 {
			cluster = bidi.ReverseString(cluster)
		}
		visual = cluster + visual
	}
	return visual
}
